#pragma once

#include "sim/agents/crowd.hpp"
#include "sim/events.hpp"
#include "sim/rota.hpp"
#include "sim/senses/awareness.hpp"
#include "sim/senses/exposure.hpp"
#include "sim/tactics/tickets.hpp"

namespace sortie {

/// What sight may read.
struct Scene {
    const Table<Identity>& agents;
    const Table<Body>& bodies;
    const Table<Sights>& sights;
    const Table<Condition>& conditions;
    const Table<Exposure>& exposures;
    const Table<Engagement>& engagements;
    const Crowd& crowd;
};

/// Each agent looks at its own interval, while the tick's rays last. A look costs at most three,
/// towards the three nearest opponents who are not downed.
void perceive(Table<Awareness>& awareness, Rota& rota, Events& events, const Scene& scene,
              const Stage& stage, Tick now);

}  // namespace sortie
