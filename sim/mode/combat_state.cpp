#include "sim/mode/combat_state.hpp"

#include <algorithm>

#include "shared/core/tick.hpp"

namespace sortie {

void track_combat(CombatState& combat, Seats& seats, Events& events,
                  const Table<Encounter>& encounters, const Table<Awareness>& awareness,
                  const Table<Identity>& agents, const MatchRules& rules, Tick now) {
    count_down(combat.until_calm);
    for (const auto& [id, mind] : awareness) {
        if (mind.last_seen != now || !mind.target || agents.at(id).team != Team::enemies) continue;
        // Enemies that fight each other are not in combat with the players.
        if (const Identity* target = agents.find(mind.target);
            target == nullptr || target->team != Team::players)
            continue;
        combat.until_calm = rules.calm_after.ticks;
        break;
    }
    combat.on =
        combat.until_calm > 0 ||
        std::ranges::count(encounters.rows(), EncounterPhase::running, &Encounter::phase) > 0;

    for (std::size_t index = 0; index < seats.list.size(); ++index) {
        Seat& seat = seats.list[index];
        if (seat.control != Control::empty && std::exchange(seat.in_combat, combat.on) != combat.on)
            events.combat.push_back({static_cast<std::uint8_t>(index), combat.on});
    }
}

}  // namespace sortie
