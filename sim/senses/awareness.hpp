#pragma once

#include "shared/level/collision.hpp"
#include "sim/agents/crowd.hpp"

namespace sortie {

struct Awareness {
    EntityId target;
    bool visible = false;
    Vec3 last_known;
    Tick seen_since = 0;
    Tick next_look = 0;
};
SORTIE_FIELDS(Awareness, target, visible, last_known, seen_since, next_look);

/// Each agent, at its own interval, takes as its target the nearest opponent in sight who is not
/// downed. A look costs at most three rays, towards the three nearest.
void perceive(Table<Awareness>& awareness, const Table<Identity>& agents, const Table<Body>& bodies,
              const Table<Condition>& conditions, const Crowd& crowd, const Collision& level,
              const Content& content, Tick now);

}  // namespace sortie
