#pragma once

#include "shared/core/random.hpp"
#include "shared/core/table.hpp"
#include "shared/rules/movement/movement.hpp"
#include "sim/events.hpp"
#include "sim/projectiles/pool.hpp"
#include "sim/stage.hpp"

namespace sortie {

/// Keyed by the agent that runs it.
struct PatternRun {
    bool unused = false;
};
SORTIE_FIELDS(PatternRun, unused);

/// Starts the patterns that this tick's shots ask for, and fires what is due in those running.
inline void run_patterns(Table<PatternRun>&, ProjectilePool&, Random&, Events&,
                         const Table<Identity>&, const Table<Body>&, const Table<Intent>&,
                         const Stage&, Tick) {}

/// Stops the pattern of each agent that was interrupted in this tick.
inline void stop_patterns(Table<PatternRun>&, const Events&) {}

}  // namespace sortie
