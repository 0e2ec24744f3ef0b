#pragma once

#include "sim/agents/awareness.hpp"
#include "sim/mode/encounters.hpp"
#include "sim/mode/seats.hpp"

namespace sortie {

/// The team is in combat as one, while any encounter runs or an enemy has lately known where one
/// of them is.
struct CombatState {
    bool on = false;
    Ticks until_calm = 0;
};
SORTIE_FIELDS(CombatState, on, until_calm);

/// Tells each player once when combat begins, and once when it ends.
void track_combat(CombatState& combat, Seats& seats, Events& events,
                  const Table<Encounter>& encounters, const Table<Awareness>& awareness,
                  const Table<Identity>& agents, const MatchRules& rules, Tick now);

}  // namespace sortie
