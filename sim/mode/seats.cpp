#include "sim/mode/seats.hpp"

#include <bitset>
#include <utility>

#include "shared/core/tick.hpp"

namespace sortie {
namespace {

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

/// Waiting keeps the agent's path a function of its inputs alone, so a late one needs no
/// correction. It is paid for from a budget, so that withholding inputs cannot hang it in the air.
bool spend_patience(Seat& seat, const MatchRules& rules) {
    const Ticks patience = rules.input_patience.ticks;
    const std::int32_t debt = seat.patience_debt + inputs_per_wait;
    if (seat.silence > patience || debt > patience * inputs_per_wait) return false;
    seat.patience_debt = debt;
    return true;
}

Intent intent_for(Seat& seat, bool fresh, const MatchRules& rules, Tick now) {
    if (!fresh) {
        return {.aim = intent_of(seat.input).aim,
                .buttons = {.crouch = seat.input.buttons.crouch},
                .weapon = seat.input.weapon,
                .waiting = spend_patience(seat, rules)};
    }
    Intent intent = intent_of(seat.input);
    const Tick seen = std::clamp(seat.input.view_tick, now - rules.max_rewind.ticks, now);
    intent.rewind = static_cast<Ticks>(now - seen);
    return intent;
}

void drive_seat(Seat& seat, bool fresh, Table<Intent>& intents, const MatchRules& rules, Tick now) {
    if (fresh || seat.control == Control::autoplay) count_down(seat.patience_debt);
    if (seat.control != Control::player) return;
    seat.silence = fresh ? 0 : std::min(seat.silence, rules.input_patience.ticks) + 1;
    if (seat.agent) intents.at(seat.agent) = intent_for(seat, fresh, rules, now);
}

}  // namespace

DefId<AgentDef> agent_for(MaybeId<LoadoutDef> loadout, const Content& content) {
    if (!loadout) return content.match.player.id;
    const std::optional<Ref<AgentDef>>& own = content.loadout[*loadout].agent;
    return own ? own->id : content.match.player.id;
}

void apply_commands(Seats& seats, Roster& roster, Run& run, Table<Intent>& intents, Events& events,
                    std::span<const Command> commands, const Content& content, Tick now) {
    std::bitset<max_seats> fresh;
    for (const Command& command : commands) {
        if (command.kind == CommandKind::difficulty) {
            change_difficulty(command, run, roster, events, content);
            continue;
        }
        Seat* seat = command.seat < seats.list.size() ? &seats.list[command.seat] : nullptr;
        // The seat has changed hands already, in change_seats.
        if (seat != nullptr && command.kind != CommandKind::input) continue;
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
    for (std::size_t index = 0; index < seats.list.size(); ++index)
        drive_seat(seats.list[index], fresh[index], intents, content.match, now);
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
        events.spawn_request.push_back({.def = agent_for(seat.loadout, content),
                                        .team = Team::players,
                                        .position = seats.spawn_points.at(index),
                                        .seat = static_cast<std::uint8_t>(index)});
    }
}

}  // namespace sortie
