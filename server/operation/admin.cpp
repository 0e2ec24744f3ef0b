#include "server/operation/admin.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "server/declined.hpp"
#include "server/json_keys.hpp"
#include "server/match_json.hpp"
#include "server/server.hpp"
#include "shared/core/error.hpp"
#include "shared/core/text.hpp"
#include "shared/net/transport/plain_text.hpp"

namespace sortie {

namespace {

/// Returns an empty string if the key is absent. A number counts as its digits.
std::string text_argument(const AdminCall& call, const char* key, bool required = false) {
    const Json value = call.arguments.value(key, Json(""));
    if (!value.is_string() && !value.is_number_unsigned())
        throw InputError{"'{}' must be text", key};
    std::string text = value.is_string() ? value.get<std::string>() : value.dump();
    if (required && text.empty()) throw InputError{"'{}' is missing", key};
    if (!is_plain_text(text, max_announcement_bytes))
        throw InputError{"'{}' must be one line of at most {} bytes", key, max_announcement_bytes};
    return text;
}

/// Finds rooms by number or by name. A request that gives neither means all of them.
std::vector<Room*> rooms_named(const AdminCall& call) {
    const std::string wanted = text_argument(call, "match");
    std::vector<Room*> rooms;
    for (Room& room : call.server.rooms()) {
        if (std::to_string(room.number()) == wanted) return {&room};
        if (wanted.empty() || room.name() == wanted) rooms.push_back(&room);
    }
    if (!wanted.empty() && rooms.empty()) throw InputError{"there is no match '{}'", wanted};
    return rooms;
}

/// Looks by session, then by player id, then by name, so that no name can pass for an id.
std::pair<Room*, SessionId> client_named(const AdminCall& call) {
    const std::string wanted = text_argument(call, "player", true);
    std::array<std::vector<std::pair<Room*, SessionId>>, 3> found;
    for (Room& room : call.server.rooms()) {
        for (const auto& [id, client] : room.clients()) {
            const std::array names{std::to_string(id), client.player_id(), client.name()};
            if (const auto name = std::ranges::find(names, wanted); name != names.end())
                found.at(name - names.begin()).emplace_back(&room, id);
        }
    }
    for (const auto& clients : found) {
        if (clients.size() > 1)
            throw InputError{"{} players are called '{}'; give the session's number",
                             clients.size(), wanted};
        if (!clients.empty()) return clients.front();
    }
    throw InputError{"there is no player '{}'", wanted};
}

void note(const AdminCall& call, const std::string& deed) {
    call.server.options().log(LogLevel::info, "an operator " + deed);
}

Json running_match(Server& server, Room& room) {
    const Scheduler::Pause paused = server.pause(room);
    return match_json(room, server.now());
}

Json list_matches(const AdminCall& call) {
    Json matches = Json::array();
    for (Room& room : call.server.rooms()) matches.push_back(running_match(call.server, room));
    return {{"draining", call.server.is_draining()},
            {"pack_hash", to_hex(call.server.stage().pack.digest)},
            {"matches", matches}};
}

Json match_named(const AdminCall& call, const std::string& name) {
    if (Room* room = call.server.find_room(name)) return running_match(call.server, *room);
    const EndedMatch* ended = call.server.ended().find(name);
    if (!ended) throw Declined{Declined::not_found, "there is no match '{}'", name};
    // Whoever is told that it has ended may open its replay at once.
    call.outcome.kept = call.server.files_written();
    return ended->json();
}

Json post_match(const AdminCall& call) {
    const MatchRequest request = read_match_request(call.arguments);
    if (call.server.make_match(request)) {
        call.outcome.status = 201;
        // A match that was promised should outlive a crash.
        call.outcome.kept = call.server.files_written();
    }
    return match_named(call, request.name);
}

Json get_match(const AdminCall& call) {
    return match_named(call, call.name);
}

Json delete_match(const AdminCall& call) {
    allow_keys(call.arguments, {});
    Room* room = call.server.find_room(call.name);
    if (!room) return match_named(call, call.name);
    if (!call.server.options().save_file.empty())
        throw Declined{Declined::conflict, "a saved run ends only with its server"};
    note(call, fmt::format("ended '{}'", call.name));
    call.server.end_match(*room);
    return match_named(call, call.name);
}

Json reload_pack(const AdminCall& call) {
    allow_keys(call.arguments, {});
    note(call, "asked for the pack to be reloaded");
    call.outcome.reloaded = call.reload();
    return Json::object();
}

Json kick(const AdminCall& call) {
    allow_keys(call.arguments, {"player"});
    const auto [room, id] = client_named(call);
    const auto held = room->lock();
    Json kicked = client_json(id, room->clients().at(id), call.server.now());
    note(call, fmt::format("kicked '{}'", room->clients().at(id).name()));
    call.server.close(*room, id, CloseReason::kicked);
    return {{"kicked", kicked}};
}

Json ban(const AdminCall& call) {
    allow_keys(call.arguments, {"player", "player_id", "address", "reason"});
    Ban ban{.player_id = text_argument(call, "player_id"),
            .address = text_argument(call, "address"),
            .reason = text_argument(call, "reason")};
    if (call.arguments.contains("player")) {
        if (!(ban.player_id + ban.address).empty())
            throw InputError{"give 'player', or else 'player_id' or 'address'; not both"};
        const auto [room, id] = client_named(call);
        const auto held = room->lock();
        const ClientSession& client = room->clients().at(id);
        ban = {client.player_id(),
               client.player_id().empty() ? ip_text(client.connection().peer()) : "", client.name(),
               ban.reason};
    }
    call.outcome.kept = call.server.change_bans([&](Bans& bans) { bans.add(ban); });
    note(call, fmt::format("banned '{}{}'", ban.player_id, ban.address));
    return {{"player_id", ban.player_id},
            {"address", ban.address},
            {"subnet", ban.address.empty() ? "" : subnet_text(ban.address)},
            {"kept", false}};
}

Json unban(const AdminCall& call) {
    allow_keys(call.arguments, {"player"});
    const std::string whom = text_argument(call, "player", true);
    call.outcome.kept = call.server.change_bans([&](Bans& bans) {
        if (bans.lift(whom) == 0) throw InputError{"there is no ban on '{}'", whom};
    });
    note(call, fmt::format("lifted the ban on '{}'", whom));
    return {{"lifted", whom}, {"kept", false}};
}

Json list_bans(const AdminCall& call) {
    return {{"bans", call.server.bans().list()}};
}

Json announce(const AdminCall& call) {
    allow_keys(call.arguments, {"text", "match"});
    const std::string text = text_argument(call, "text", true);
    std::size_t told = 0;
    for (Room* room : rooms_named(call)) {
        const auto held = room->lock();
        for (auto& [id, client] : room->clients()) client.announce(text);
        told += room->clients().size();
    }
    note(call, fmt::format("announced '{}'", text));
    return {{"told", told}};
}

Json set_difficulty(const AdminCall& call) {
    allow_keys(call.arguments, {"difficulty", "match"});
    const std::string name = text_argument(call, "difficulty", true);
    std::vector<std::pair<Room*, Command>> orders;
    for (Room* room : rooms_named(call)) {
        const auto held = room->lock();
        const auto id = room->content().difficulty.require(name, "difficulty");
        orders.emplace_back(room, Command{.kind = CommandKind::difficulty,
                                          .choice = MaybeId<DifficultyDef>::of(id).raw});
    }
    if (orders.empty()) throw InputError{"no match is running"};
    const auto changed = std::ranges::count_if(
        orders, [](const auto& order) { return order.first->order(order.second); });
    note(call, fmt::format("set the difficulty to '{}'", name));
    return {{"difficulty", name}, {"matches", changed}};
}

Json drain(const AdminCall& call) {
    allow_keys(call.arguments, {"grace", "hand_over"});
    const Json grace = call.arguments.value(
        "grace", Json(std::chrono::duration<double>{call.usual_grace}.count()));
    if (!grace.is_number() || grace < 0 || grace > 86'400)
        throw InputError{"'grace' must be from 0 to 86400 seconds"};
    const bool usual = call.server.options().hand_over && !call.arguments.contains("grace");
    const Json hand_over = call.arguments.value("hand_over", Json(usual));
    if (!hand_over.is_boolean()) throw InputError{"'hand_over' must be true or false"};
    const std::size_t players = call.server.players();
    if (hand_over.get<bool>()) {
        call.server.hand_over();
    } else {
        call.server.drain(
            std::chrono::round<Time>(std::chrono::duration<double>{grace.get<double>()}));
    }
    return {{"draining", true}, {"players", players}, {"hand_over", hand_over}};
}

constexpr std::array<AdminRoute, 12> every_admin_route{{
    {"GET", "/admin/matches", list_matches},
    {"POST", "/admin/matches", post_match},
    {"GET", "/admin/matches/{name}", get_match},
    {"DELETE", "/admin/matches/{name}", delete_match},
    {"GET", "/admin/bans", list_bans},
    {"POST", "/admin/kick", kick},
    {"POST", "/admin/ban", ban},
    {"POST", "/admin/unban", unban},
    {"POST", "/admin/announce", announce},
    {"POST", "/admin/difficulty", set_difficulty},
    {"POST", "/admin/reload", reload_pack},
    {"POST", "/admin/drain", drain},
}};

}  // namespace

std::span<const AdminRoute> admin_routes() {
    return every_admin_route;
}

}  // namespace sortie
