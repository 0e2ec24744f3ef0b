#include "server/room.hpp"

#include <fmt/core.h>

#include "sim/notices.hpp"
#include "sim/replication.hpp"

namespace sortie {
Room::Room(std::string name, std::shared_ptr<const Stage> stage, const ServerOptions& options,
           ServerCounters& counters)
    : name_(std::move(name)),
      stage_(std::move(stage)),
      options_(options),
      counters_(counters),
      snapshot_interval_(
          std::max(stage_->content.match.tick_rate / options.snapshots_per_second, 1)),
      seating_(options.setup.seats),
      game_(std::make_unique<RecordedMatch>(stage_, options, counters)) {}

std::size_t Room::spectators() const {
    return std::ranges::count_if(guests_,
                                 [](const auto& guest) { return guest.second.seat() == no_seat; });
}

void Room::admit(SessionId id, Connection& connection, const JoinRequest& request,
                 std::uint8_t seat, Time now) {
    if (seat != no_seat) {
        // A ticket outlasts its use, in case this session fails before the welcome reaches it.
        const bool reclaimed = seating_[seat].has_value();
        Seating::Claim claim = seating_[seat].value_or(Seating::Claim{});
        if (!reclaimed) options_.listener.random(claim.ticket);
        claim.session = id;
        claim.player_id = request.claims ? request.claims->player_id : "";
        seating_[seat] = claim;
    }
    const auto added =
        guests_.try_emplace(id, connection, request.name, seat, *stage_, options_, counters_);
    welcome(added.first->second, now);
    options_.log(LogLevel::info,
                 fmt::format("'{}' joined from {} {}", request.name, to_string(connection.peer()),
                             seat == no_seat ? "to watch" : fmt::format("in seat {}", seat)));
}

void Room::release(SessionId id, CloseReason reason, Time now) {
    const auto guest = guests_.extract(id);
    if (!guest) return;
    options_.log(LogLevel::info,
                 fmt::format("'{}' is gone: {}", guest.mapped().name(), label(reason)));
    if (guest.mapped().seat() == no_seat) return;
    std::optional<Seating::Claim>& claim = seating_[guest.mapped().seat()];
    if (!claim || claim->session != id) return;
    if (reason == CloseReason::left || reason == CloseReason::protocol_error) {
        claim.reset();
    } else {
        claim->session = 0;
        claim->reserved_until = now + options_.reclaim_time;
    }
}

void Room::welcome(Guest& guest, Time now) {
    ReclaimTicket ticket{};
    if (guest.seat() != no_seat) ticket = seating_[guest.seat()].value_or(Seating::Claim{}).ticket;
    guest.welcome(ticket, snapshot_interval_, now);
}

void Room::gather_commands(Time now) {
    commands_.clear();
    for (std::size_t index = 0; index < seating_.size(); ++index) {
        const auto seat = static_cast<std::uint8_t>(index);
        std::optional<Seating::Claim>& claim = seating_[seat];
        if (claim && claim->session == 0 && now >= claim->reserved_until) claim.reset();
        Guest* player = claim && claim->session != 0 ? &guests_.at(claim->session) : nullptr;

        const Control control = match().world().seats.list[seat].control;
        if (player && player->ready()) {
            if (control != Control::player) commands_.push_back({CommandKind::join, seat});
            if (const auto input = player->inputs().take()) {
                commands_.push_back({CommandKind::input, seat, *input});
            }
        } else if (seat < options_.bots || (claim && control != Control::empty)) {
            if (control != Control::autoplay) commands_.push_back({CommandKind::autoplay, seat});
        } else if (control != Control::empty) {
            commands_.push_back({CommandKind::leave, seat});
        }
    }
}

void Room::tick(Time now) {
    for (auto& [id, guest] : guests_) {
        guest.read_messages();
        guest.keep_loading(now);
    }
    if (!pacing_.take_turn()) return;
    gather_commands(now);
    game_->step(commands_);
    pacing_.note_step(match().events(), stage_->content.match);

    const World& world = match().world();
    add_notices(notices_, match().events(), world.now);
    if ((world.now - options_.setup.start_tick) % snapshot_interval_ == 0) broadcast(now);
    if (world.score.outcome != Outcome::running &&
        ++since_outcome_ >= curtain_seconds * stage_->content.match.tick_rate) {
        restart(now);
    }
}

void Room::broadcast(Time now) {
    const Notices notices = std::exchange(notices_, {});
    if (guests_.empty()) return;
    const World& world = match().world();
    bulletin_.tick = world.now;
    bulletin_.notices = pack_notices(notices);
    fill_view(bulletin_.view, world, stage_->content);
    if (std::ranges::any_of(guests_,
                            [](const auto& guest) { return guest.second.needs_catching_up(); })) {
        bulletin_.launches_in_flight = pack_notices(catching_up(world));
    }
    for (auto& [id, guest] : guests_) {
        OwnState own = own_state(world, guest.seat());
        own.pace_percent = pacing_.percent();
        guest.send(bulletin_, own, now);
    }
}

void Room::restart(Time now) {
    game_->finish();
    game_ = std::make_unique<RecordedMatch>(stage_, options_, counters_);
    notices_ = {};
    bulletin_ = {};
    since_outcome_ = 0;
    for (auto& [id, guest] : guests_) welcome(guest, now);
}

}  // namespace sortie
