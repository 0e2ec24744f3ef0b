// How a Server decides which match and seat a client gets.

#include <algorithm>

#include <fmt/format.h>

#include "server/server.hpp"

namespace sortie {
namespace {

constexpr std::string_view not_invited = "the match is for other players";

}  // namespace

std::optional<Refusal> Server::admit(SessionId id, const JoinRequest& request) {
    if (bans_.covers(request.claims ? request.claims->player_id : "", listener_.find(id)->peer()))
        return Refusal::banned;
    if (request.next_round > 0) return readmit(id, request);
    if (request.spectator) return is_draining() ? Refusal::draining : admit_spectator(id, request);
    const std::optional<Refusal> refusal = admit_player(id, request);
    return refusal == Refusal::full && free_hoarded_seats() ? admit_player(id, request) : refusal;
}

Refusal Server::refuse(Refusal refusal, std::string_view reason) {
    listener_.explain_refusal(std::string{reason});
    return refusal;
}

std::optional<Refusal> Server::readmit(SessionId id, const JoinRequest& request) {
    for (Room& room : rooms_) {
        if (request.spectator && room.name() == request.match) return admit_spectator(id, request);
        const auto held = room.lock();
        const std::optional<std::uint8_t> own = room.seating().seat_of_key(request);
        if (request.spectator || !own) continue;
        // A client that only heard nothing for a while keeps the session that it has.
        if (room.seating()[*own].value_or(Seating::Claim{}).session != 0)
            return refuse(Refusal::token_in_use, "another session holds the seat");
        return seat(room, *own, id, request);
    }
    const std::optional<Address> other =
        recovery_ ? recovery_->find_server(now_, request) : std::nullopt;
    if (!other) return refuse(Refusal::no_such_match, "the server had no seat to give back");
    listener_.refer_to(*other);
    return Refusal::moved;
}

bool Server::free_hoarded_seats() {
    // It works on copies, since holding every room's lock at once would stall them all.
    std::list<Seating> copies;
    std::vector<Seating*> matches;
    matches.reserve(rooms_.size());
    for (Room& room : rooms_) {
        const auto held = room.lock();
        matches.push_back(&copies.emplace_back(room.seating()));
    }
    if (!Seating::free_hoarded_seats(matches, options_.reclaim_time)) return false;
    for (Room& room : rooms_) {
        const auto held = room.lock();
        for (std::size_t seat = 0; seat < copies.front().size(); ++seat) {
            if (!copies.front()[seat]) room.seating()[seat].reset();
        }
        copies.pop_front();
    }
    reap_rooms();
    return true;
}

std::pair<Room*, std::uint8_t> Server::find_own_seat(const JoinRequest& request) {
    std::pair<Room*, std::uint8_t> by_name{nullptr, no_seat};
    for (Room& room : rooms_) {
        const auto held = room.lock();
        if (request.claims && !request.claims->match.empty() && room.name() != request.match &&
            !room.is_waiting())
            continue;
        if (const auto owed = room.seating().seat_owed(request)) return {&room, *owed};
        if (const auto named = room.seating().seat_named(request, now_)) by_name = {&room, *named};
    }
    return by_name;
}

std::optional<Refusal> Server::admit_player(SessionId id, const JoinRequest& request) {
    open_saved_room();
    if (const auto [room, own] = find_own_seat(request); room != nullptr)
        return seat(*room, own, id, request);
    for (Room& room : rooms_) {
        const auto held = room.lock();
        if (room.name() != request.match && (!room.is_waiting() || room.players() > 0)) continue;
        // The players of a match that a backend made were promised their seats.
        if (is_draining() && !room.expects_players(now_)) continue;
        if (!room.invites(request)) return refuse(Refusal::bad_token, not_invited);
        if (const auto free = room.seating().free_seat()) return seat(room, *free, id, request);
        if (!request.match.empty()) return Refusal::full;
    }
    return is_draining() ? Refusal::draining : admit_to_new_match(id, request);
}

std::optional<Refusal> Server::admit_to_new_match(SessionId id, const JoinRequest& request) {
    if (const EndedMatch* ended = ended_.find(request.match); ended != nullptr && ended->request)
        return refuse(Refusal::no_such_match, "that match has ended");
    if (options_.made_only) {
        listener_.postpone();  // Its allocation or its recovery may be on the way.
        return refuse(Refusal::no_such_match, "this server runs only matches that a backend made");
    }
    if (load_.is_overloaded()) return refuse(Refusal::full, "the server is overloaded");
    if (!why_no_room().empty()) return Refusal::full;
    if (const auto refusal = check_loadout(stage_->content, request)) return refusal;
    // A player may come a moment before the word of how their match is to be set up.
    if (options_.on_demand && listener_.postpone()) return Refusal::no_such_match;
    std::optional<Match> match = new_match(options_.setup.seats);
    if (!match)
        return refuse(Refusal::full, "the server could not start a match; its log says why");
    Room& room = options_.on_demand
                     ? open_room(MatchRequest{request.match}, *std::move(match), host_, now_)
                     : open_room(request.match, *std::move(match), host_);
    return seat(room, 0, id, request);
}

std::optional<Refusal> Server::check_loadout(const Content& content, const JoinRequest& request) {
    const std::string& loadout = loadout_of(request);
    if (loadout.empty() || content.loadout.find(loadout)) return std::nullopt;
    journal_->log(LogLevel::warning,
                  fmt::format("refused '{}': the pack has no loadout '{}'", request.name, loadout));
    listener_.explain_refusal(
        fmt::format("the {} names a loadout that the server's pack lacks: '{}'",
                    request.claims ? "join token" : "request", loadout));
    return request.claims ? Refusal::bad_token : Refusal::no_such_loadout;
}

std::optional<Refusal> Server::seat(Room& room, std::uint8_t seat, SessionId id,
                                    const JoinRequest& request) {
    const auto held = room.lock();
    if (const auto refusal = check_loadout(room.content(), request)) return refusal;
    close(room, room.seating()[seat].value_or(Seating::Claim{}).session, CloseReason::replaced);
    enter(room, seat, id, request);
    return std::nullopt;
}

void Server::enter(Room& room, std::uint8_t seat, SessionId id, const JoinRequest& request) {
    room.admit(id, *listener_.find(id), request, seat, now_);
    router_.add(id, room.clients().at(id).packets());
}

std::optional<Refusal> Server::admit_spectator(SessionId id, const JoinRequest& request) {
    const auto room = std::ranges::find(rooms_, request.match, &Room::name);
    if (room == rooms_.end()) return Refusal::no_such_match;
    if (!room->invites(request)) return refuse(Refusal::bad_token, not_invited);
    if (std::cmp_greater_equal(room->spectators(), options_.spectators)) return Refusal::full;
    enter(*room, no_seat, id, request);
    return std::nullopt;
}

}  // namespace sortie
