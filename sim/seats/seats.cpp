#include "sim/seats/seats.hpp"

#include <bitset>

namespace sortie {
namespace {

void change_control(Seat& seat, CommandKind kind, Events& events) {
    if (kind == CommandKind::leave) {
        if (seat.agent) events.removal.push_back(seat.agent);
        // The wait stays with the seat, so leaving and joining is no way round a death.
        seat = {.respawn_in = seat.respawn_in, .out = seat.out};
        return;
    }
    seat.control = kind == CommandKind::join ? Control::player : Control::autoplay;
    seat.input = {.aim = seat.input.aim, .weapon = seat.input.weapon};
    seat.silence = 0;
}

bool is_sensible(const Input& input, Tick now) {
    return input.view_tick <= now && input.weapon < max_slots &&
           std::abs(input.aim.pitch.raw) <= steepest_pitch.raw;
}

Intent intent_for(const Seat& seat, bool fresh, const MatchRules& rules, Tick now) {
    if (!fresh) {
        // Waiting keeps the agent's path a function of its commands alone, so a late one needs no
        // correction. Patience is short, so that withholding them cannot hang it in the air.
        return {.aim = intent_of(seat.input).aim,
                .buttons = {.crouch = seat.input.buttons.crouch},
                .weapon = seat.input.weapon,
                .waiting = seat.silence <= rules.input_patience.ticks};
    }
    Intent intent = intent_of(seat.input);
    const Tick seen = std::clamp(seat.input.view_tick, now - rules.max_rewind.ticks, now);
    intent.rewind = static_cast<Ticks>(now - seen);
    return intent;
}

}  // namespace

void apply_commands(Seats& seats, Table<Intent>& intents, Events& events,
                    std::span<const Command> commands, const Content& content, Tick now) {
    std::bitset<max_seats> fresh;
    for (const Command& command : commands) {
        Seat* seat = command.seat < seats.list.size() ? &seats.list[command.seat] : nullptr;
        if (seat && command.kind != CommandKind::input) {
            change_control(*seat, command.kind, events);
            continue;
        }
        const bool accepted =
            seat != nullptr && seat->control == Control::player && !fresh[command.seat];
        if (accepted) {
            fresh[command.seat] = true;
            seat->input = command.input;
        }
        if (!accepted || !is_sensible(command.input, now)) {
            events.bad_command.push_back(command.seat);
        }
    }
    for (std::size_t index = 0; index < seats.list.size(); ++index) {
        Seat& seat = seats.list[index];
        if (seat.control != Control::player) continue;
        seat.silence =
            fresh[index] ? 0 : std::min(seat.silence, content.match.input_patience.ticks) + 1;
        if (seat.agent) intents.at(seat.agent) = intent_for(seat, fresh[index], content.match, now);
    }
}

void run_seats(Seats& seats, Events& events, const MatchRules& rules) {
    for (const Death& death : events.death) {
        if (death.killer.seat != no_seat && death.victim.team == Team::enemies) {
            ++seats.list.at(death.killer.seat).kills;
        }
        if (death.victim.seat == no_seat) continue;
        Seat& seat = seats.list.at(death.victim.seat);
        if (seat.agent != death.victim.entity) continue;
        seat.agent = {};
        ++seat.deaths;
        seat.out = seats.respawns_left == 0;
        seat.respawn_in = rules.respawn_delay.ticks + 1;
        if (!seat.out) --seats.respawns_left;
    }
    for (std::size_t index = 0; index < seats.list.size(); ++index) {
        Seat& seat = seats.list[index];
        seat.respawn_in = std::max(seat.respawn_in - 1, 0);
        if (seat.control == Control::empty || seat.agent || seat.out || seat.respawn_in > 0)
            continue;
        events.spawn_request.push_back(
            {.def = rules.player,
             .team = Team::players,
             .position = seats.spawn_points.at(index % seats.spawn_points.size()),
             .seat = static_cast<std::uint8_t>(index)});
    }
}

}  // namespace sortie
