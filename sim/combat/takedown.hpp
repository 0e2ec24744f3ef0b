#pragma once

#include "shared/core/table.hpp"
#include "shared/rules/content.hpp"
#include "sim/agents/awareness.hpp"
#include "sim/events.hpp"

namespace sortie {

/// Keyed by the attacker. Neither it nor its victim can act until the end.
struct Takedown {
    EntityId victim;
    Ticks left = 0;
};
SORTIE_FIELDS(Takedown, victim, left);

/// What close combat may read.
struct MeleeInputs {
    const Table<Identity>& agents;
    const Table<Body>& bodies;
    const Table<Arsenal>& arsenals;
    const Table<Condition>& conditions;
    const Table<Awareness>& awareness;
};

/// A player's melee on an enemy who is stunned, or knows of no one, becomes a takedown.
void start_takedowns(Table<Takedown>& takedowns, Table<Intent>& intents, Events& events,
                     const Table<Swing>& swings, const MeleeInputs& melee_inputs,
                     const Content& content);

/// Walks and turns each attacker to its victim, and kills at the end.
void run_takedowns(Table<Takedown>& takedowns, Table<Intent>& intents, Events& events,
                   const MeleeInputs& melee_inputs, const Content& content);

}  // namespace sortie
