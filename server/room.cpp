#include "server/room.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "sim/replay/command_log.hpp"

namespace sortie {
namespace {

// In one tick a seat may also have a kick, a leave, a join and an input.
static_assert(Room::most_waiting_orders + max_seats * (MessageQueue::most_per_tick + 4) <=
              max_commands_per_tick);
static_assert(max_player_name_bytes == max_chat_name_bytes);

bool is_ready_player(const std::pair<const SessionId, ClientSession>& client) {
    return client.second.seat() != no_seat && client.second.ready();
}

int snapshot_interval_for(int tick_rate, const ServerOptions& options) {
    // A frame's fixed cost must leave room for something in it.
    constexpr int least_bytes_per_frame = 200;
    const int affordable = std::max(options.client_bytes_per_second / least_bytes_per_frame, 1);
    return std::max(
        {tick_rate / options.snapshots_per_second, (tick_rate + affordable - 1) / affordable, 1});
}

}  // namespace

Room::Room(std::uint64_t number, std::string name, std::unique_ptr<RecordedMatch> game,
           const Host& host)
    : number_(number),
      name_(std::move(name)),
      host_(host),
      seating_(static_cast<int>(game->match().world().seats.list.size())),
      joined_(seating_.size()),
      game_(std::move(game)),
      tick_rate_(game_->match().content().match.tick_rate),
      snapshot_interval_(snapshot_interval_for(tick_rate_, host.options)),
      clock_({}, tick_rate_),
      load_wait_(tick_rate_) {
    note_world();
}

Room::~Room() {
    host_.downloads -= downloads_;
}

void Room::note_world() {
    const World& world = match().world();
    if (!stage_ || !match().events().scene_change.empty()) stage_ = match().stage();
    seat_facts_.clear();
    for (const Seat& seat : world.seats.list)
        seat_facts_.push_back({seat.control, seat.control == Control::player
                                                 ? world.roster.players.at(seat.record).kills
                                                 : 0});
    humans_ = std::ranges::count(world.roster.players, true, &PlayerRecord::human);
}

Room::Room(std::uint64_t number, std::string name, Match match, const Host& host,
           std::optional<Seating> seating)
    : Room(number, std::move(name), std::make_unique<RecordedMatch>(std::move(match), host), host) {
    if (!game_->match().resumed()) return;
    if (seating) {
        seating_ = *std::move(seating);
    } else {
        reserve_saved_seats();
    }
    waiting_ = !seating_.empty() || host_.options.bots == 0;
}

Room::Room(std::uint64_t number, const MatchRequest& request, Match match, const Host& host,
           Time now)
    : Room(number, request.name, std::move(match), host) {
    request_ = request;
    gathering_ = true;
    open_until_ = now + host.options.match_wait;
    keep_state();
    game_->begin();
}

Room::Room(std::uint64_t number, RecoveredMatch recovered, const Host& host, Time now)
    : Room(number, "", std::make_unique<RecordedMatch>(std::move(recovered), host), host) {
    const RoomState& state = game_->room();
    name_ = state.name;
    request_ = state.request;
    seating_ = state.seating;
    seating_changed_ = false;
    gathering_ = !seating_.empty() || (request_ && match().world().roster.players.empty());
    open_until_ = now + host.options.match_wait;
}

void Room::keep_state() {
    game_->keep(name_, request_, seating_);
    seating_changed_ = false;
}

bool Room::invites(const JoinRequest& request) const {
    if (!request_ || request_->players.empty()) return true;
    return request.claims && (request_->players.contains(request.claims->player_id) ||
                              (request.spectator && request.claims->match == name_));
}

std::size_t Room::players_expected() const {
    const std::size_t listed = request_ ? request_->players.size() : 0;
    return listed > 0 ? std::min(listed, seating_.size()) : seating_.size();
}

bool Room::expects_players(Time now) const {
    const auto held = lock();
    return now < open_until_ && (gathering_ || (request_ && humans_ < players_expected()));
}

void Room::reserve_saved_seats() {
    const World& world = match().world();
    for (std::size_t seat = 0; seat < seating_.size(); ++seat) {
        const Seat& saved = world.seats.list[seat];
        if (saved.control == Control::empty || !world.roster.players.at(saved.record).human)
            continue;
        const PlayerRecord& player = world.roster.players[saved.record];
        Seating::Claim& claim = seating_[seat].emplace(Seating::Claim{
            .player_id = std::string{as_text(player.id)}, .played = Seating::long_established});
        if (player.id.empty()) claim.name = as_text(player.name);
    }
}

void Room::admit(SessionId id, Connection& connection, const JoinRequest& request,
                 std::uint8_t seat, Time now) {
    const auto held = lock();
    ClientSession& client =
        clients_.try_emplace(id, connection, request, seat, host_, now).first->second;
    spectators_ += seat == no_seat ? 1 : 0;
    if (seat != no_seat) {
        seating_.take(seat, id, request, host_.options.listener.random);
        seating_changed_ = true;
        if (waiting_ && players() == 1) name_ = request.match;
    }
    welcome(client);
    host_.journal.log(LogLevel::info, fmt::format("'{}' joined from {} {} of match {}",
                                                  request.name, to_string(connection.peer()),
                                                  seat == no_seat ? "to watch as a spectator"
                                                                  : fmt::format("in seat {}", seat),
                                                  number_));
}

void Room::release(SessionId id, CloseReason reason, Time now) {
    const auto held = lock();
    const auto client = clients_.extract(id);
    if (!client) return;
    host_.journal.log(LogLevel::info,
                      fmt::format("'{}' is gone: {}", client.mapped().name(), label(reason)));
    if (reason >= CloseReason::timed_out && reason <= CloseReason::protocol_error)
        host_.journal.count(&ServerCounters::sessions_dropped);

    const std::uint8_t seat = client.mapped().seat();
    if (seat == no_seat) {
        --spectators_;
        return;
    }
    std::optional<Seating::Claim>& claim = seating_[seat];
    if (!claim || claim->session != id) return;
    seating_changed_ = true;
    const bool expelled = reason == CloseReason::kicked || reason == CloseReason::banned;
    // A team that stops for the night leaves one by one, and each should be in the save.
    const bool gave_it_up = host_.options.save_file.empty() &&
                            (reason == CloseReason::left || reason == CloseReason::protocol_error);
    if (expelled) {
        commands_.push_back({CommandKind::kick, seat});
        claim.reset();
    } else if (client.mapped().ticks_played() == 0) {
        seating_.give_back(seat);
    } else if (gave_it_up) {
        claim.reset();
    } else {
        keep_seat(*claim, client.mapped(), reason, now);
    }
}

void Room::keep_seat(Seating::Claim& claim, const ClientSession& client, CloseReason reason,
                     Time now) {
    claim.session = 0;
    claim.kept_until = now + host_.options.reclaim_time;
    claim.played += Time{std::chrono::seconds{client.ticks_played()}} / tick_rate_;
    if (!claim.player_id.empty()) {
        claim.name.reset();
        return;
    }
    claim.source = source_subnet(client.first_address()).base;
    if (!host_.options.save_file.empty()) claim.name = client.name();
    // One who was dropped is expected back with their key, so no namesake may come first.
    claim.name_counts_from = reason == CloseReason::left ? now : claim.kept_until;
}

bool Room::order(const Command& command) {
    const auto held = lock();
    if (commands_.size() >= most_waiting_orders) return false;
    commands_.push_back(command);
    return true;
}

void Room::welcome(ClientSession& client, const std::vector<Timed<Cue>>& opening_cues) {
    ReconnectKey key{};
    if (client.seat() != no_seat) {
        if (const auto& claim = seating_[client.seat()]) key = claim->keys.back();
    }
    client.welcome(stage_, key, snapshot_interval_, opening_cues);
}

void Room::change_scene() {
    // Clients build the scene anew before they play on, so its cue belongs to the next round.
    const auto opens = [](const Timed<Cue>& cue) {
        return cue.event.kind == CueKind::restarted || cue.event.kind == CueKind::level_entered;
    };
    std::vector<Timed<Cue>> opening_cues;
    std::ranges::copy_if(reliable_events_.cues, std::back_inserter(opening_cues), opens);
    std::erase_if(reliable_events_.cues, opens);

    const World& world = match().world();
    EventFrame last{world.now, std::move(reliable_events_), view_, match().content(),
                    [] { return ReliableEvents{}; }};
    for (auto& [id, client] : clients_) client.send_events(last, {});
    begin_round(opening_cues);
}

void Room::begin_round(const std::vector<Timed<Cue>>& opening_cues) {
    reliable_events_ = {};
    view_ = {};
    view_changes_ = {};
    game_entries_ = {};
    load_wait_.begin_round();
    for (auto& [id, client] : clients_) welcome(client, opening_cues);
}

void Room::renew_claims(Time now) {
    for (std::size_t seat = 0; seat < seating_.size(); ++seat) {
        std::optional<Seating::Claim>& claim = seating_[seat];
        if (!claim) continue;
        claim->kept_until = now + host_.options.reclaim_time;
        claim->awaited = false;
    }
}

bool Room::must_gather(Time now) {
    const auto ready = static_cast<std::size_t>(std::ranges::count_if(clients_, is_ready_player));
    if (ready == 0) return true;
    if (!starts_by_) starts_by_ = now + straggler_wait;
    const bool lacks_listed = request_ && !request_->players.empty() &&
                              match().world().roster.players.empty() && ready < players_expected();
    return now < starts_by_ && (ready < players() || seating_.awaits_anyone() || lacks_listed);
}

bool Room::must_wait(Time now) {
    if (gathering_ && must_gather(now)) return true;
    if (gathering_ || (waiting_ && std::ranges::any_of(clients_, is_ready_player))) {
        gathering_ = waiting_ = false;
        renew_claims(now);
    }
    const auto is_awaited = [](const auto& client) { return client.second.is_awaited(); };
    return waiting_ || load_wait_.wait(std::ranges::any_of(clients_, is_awaited));
}

std::uint16_t Room::loadout_choice(std::string_view name) const {
    const auto loadout = game_->match().content().loadout.find(name);
    return (loadout ? MaybeId<LoadoutDef>::of(*loadout) : MaybeId<LoadoutDef>{}).raw;
}

std::string_view Room::bot_loadout(std::uint8_t seat) const {
    const std::vector<std::string>& names = host_.options.bot_loadouts;
    return names.empty() ? std::string_view{} : names[seat % names.size()];
}

void Room::command_seat(std::uint8_t seat, Time now) {
    std::optional<Seating::Claim>& claim = seating_[seat];
    if (claim && claim->session == 0 && now >= claim->kept_until) {
        claim.reset();
        seating_changed_ = true;
    }

    const SessionId session = claim ? claim->session : 0;
    ClientSession* player = session != 0 ? &clients_.at(session) : nullptr;
    const Seat& state = match().world().seats.list[seat];
    Control control = state.control;
    if (!claim && control != Control::empty &&
        match().world().roster.players.at(state.record).human) {
        // Autoplay that takes the seat from here on plays for itself, and not for who was there.
        commands_.push_back({CommandKind::leave, seat});
        control = Control::empty;
    }
    if (player && player->ready()) {
        if (std::exchange(joined_[seat], session) != session) {
            commands_.push_back({.kind = CommandKind::join,
                                 .seat = seat,
                                 .choice = loadout_choice(player->loadout()),
                                 .player_id = to_bytes(as_bytes(player->player_id())),
                                 .name = to_bytes(as_bytes(player->name()))});
        }
        if (const auto input = player->take_input())
            commands_.push_back({CommandKind::input, seat, *input});
        player->take_messages(commands_);
    } else if (player && joined_[seat] == session) {
        // It is loading the next level, which is no reason for autoplay to have a part.
    } else if (std::cmp_less(seat, host_.options.bots) || (claim && control != Control::empty)) {
        if (control != Control::autoplay)
            commands_.push_back({.kind = CommandKind::autoplay,
                                 .seat = seat,
                                 .choice = loadout_choice(bot_loadout(seat))});
    } else if (control != Control::empty) {
        commands_.push_back({CommandKind::leave, seat});
    }
}

bool Room::is_over() const {
    return since_outcome_ >= curtain_seconds * tick_rate_;
}

void Room::restart(Match next) {
    finish();
    game_ = std::make_unique<RecordedMatch>(std::move(next), host_);
    stage_ = match().stage();
    note_world();
    since_outcome_ = 0;
    commands_.clear();
    std::ranges::fill(joined_, 0);
    keep_state();
    // Otherwise a crash while its players load would leave nothing to take up.
    if (request_ || host_.options.recover) game_->begin();
    begin_round();
}

bool Room::hand_over() {
    // An operator's order that was accepted must be in the replay, or the next server would lack
    // it.
    if (!commands_.empty()) game_->step(std::exchange(commands_, {}));
    keep_state();
    return game_->hand_over();
}

void Room::finish() {
    if (fault_) {
        game_->abandon();
    } else {
        game_->finish();
    }
}

}  // namespace sortie
