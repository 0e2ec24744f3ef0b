#pragma once

#include "sim/agents/awareness.hpp"
#include "sim/agents/crowd.hpp"
#include "sim/ai/round_robin.hpp"
#include "sim/ai/senses/exposure.hpp"
#include "sim/ai/tactics/tickets.hpp"
#include "sim/events.hpp"

namespace sortie {

/// What sight may read.
struct SightInputs {
    const Table<Identity>& agents;
    const Table<Body>& bodies;
    const Table<AimState>& sights;
    const Table<Condition>& conditions;
    const Table<Exposure>& exposures;
    const Table<Engagement>& engagements;
    const Crowd& crowd;
};

/// Each agent looks at its own interval, while the tick's rays last. A look casts at most three,
/// towards the three nearest opponents who are not downed.
void perceive(Table<Awareness>& awareness, RoundRobinBudget& budget, Events& events,
              const SightInputs& inputs, const Stage& stage, Tick now);

}  // namespace sortie
