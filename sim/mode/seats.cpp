#include "sim/mode/seats.hpp"

#include <bitset>
#include <utility>

#include "shared/core/tick.hpp"

namespace sortie {
namespace {

Bytes clipped(const Bytes& text) {
    return to_bytes(ByteView{text}.first(std::min(text.size(), Roster::longest_text)));
}

/// A player who comes back is known by their id or, if they have none, by their name.
std::uint16_t record_for(const Command& command, const Seats& seats, Roster& roster) {
    const PlayerRecord fresh{clipped(command.player_id), clipped(command.name), command.seat,
                             command.kind == CommandKind::join};
    std::vector<PlayerRecord>& players = roster.players;
    for (std::uint16_t index = 0; std::cmp_less(index, players.size()); ++index) {
        const PlayerRecord& known = players[index];
        const Seat& last = seats.list.at(known.seat);
        const bool elsewhere =
            known.seat != command.seat && last.control != Control::empty && last.record == index;
        if (!elsewhere && known.human == fresh.human && known.id == fresh.id &&
            (!fresh.id.empty() || known.name == fresh.name))
            return index;
    }
    if (players.size() < Roster::most_players) players.push_back(fresh);
    return static_cast<std::uint16_t>(players.size() - 1);
}

void change_control(const Command& command, Seats& seats, Roster& roster, Events& events,
                    const Content& content) {
    Seat& seat = seats.list[command.seat];
    const auto dismiss_agent = [&] {
        if (seat.agent) events.removal.push_back(std::exchange(seat.agent, {}));
    };
    if (command.kind == CommandKind::leave || command.kind == CommandKind::kick) {
        dismiss_agent();
        roster.by_operator |= command.kind == CommandKind::kick;
        // The wait stays with the seat, so leaving and joining is no way round a death.
        seat = {.respawn_in = seat.respawn_in, .out = seat.out};
        return;
    }

    const bool joins = command.kind == CommandKind::join;
    if (joins || seat.control == Control::empty) seat.record = record_for(command, seats, roster);
    roster.players.at(seat.record).seat = command.seat;
    if (const MaybeId<LoadoutDef> loadout{command.choice};
        joins && loadout != seat.loadout && validate_ids(content, loadout)) {
        dismiss_agent();
        seat.loadout = loadout;
        seat.kit = {};
        seat.takes_kit = false;
    }
    seat.control = joins ? Control::player : Control::autoplay;
    seat.input = {.aim = seat.input.aim, .weapon = seat.input.weapon};
    seat.silence = 0;
}

void change_difficulty(const Command& command, Run& run, Roster& roster, Events& events,
                       const Content& content) {
    const MaybeId<DifficultyDef> wanted{command.choice};
    if (!wanted || !validate_ids(content, wanted)) {
        events.bad_command.push_back(no_seat);
    } else if (std::exchange(run.difficulty, wanted) != wanted) {
        roster.difficulty_changed = roster.by_operator = true;
    }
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

void apply_commands(Seats& seats, Roster& roster, Run& run, Table<Intent>& intents, Events& events,
                    std::span<const Command> commands, const Content& content, Tick now) {
    std::bitset<max_seats> fresh;
    for (const Command& command : commands) {
        if (command.kind == CommandKind::difficulty) {
            change_difficulty(command, run, roster, events, content);
            continue;
        }
        Seat* seat = command.seat < seats.list.size() ? &seats.list[command.seat] : nullptr;
        if (seat && command.kind != CommandKind::input) {
            change_control(command, seats, roster, events, content);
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

void run_seats(Seats& seats, Events& events, const Content& content) {
    const MatchRules& rules = content.match;
    for (const Death& death : events.death) {
        if (death.victim.seat == no_seat) continue;
        Seat& seat = seats.list.at(death.victim.seat);
        if (seat.agent != death.victim.entity) continue;
        seat.agent = {};

        seat.out = seats.respawns_left == 0;
        seat.respawn_in = rules.respawn_delay.ticks + 1;
        if (!seat.out) --seats.respawns_left;
    }
    for (std::size_t index = 0; index < seats.list.size(); ++index) {
        Seat& seat = seats.list[index];
        count_down(seat.respawn_in);
        if (seat.control == Control::empty || seat.agent || seat.out || seat.respawn_in > 0)
            continue;
        const auto& own = seat.loadout ? content.loadout[*seat.loadout].agent : std::nullopt;
        events.spawn_request.push_back({.def = own ? own->id : rules.player.id,
                                        .team = Team::players,
                                        .position = seats.spawn_points.at(index),
                                        .seat = static_cast<std::uint8_t>(index)});
    }
}

}  // namespace sortie
