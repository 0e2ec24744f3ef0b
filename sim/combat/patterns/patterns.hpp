#pragma once

#include "shared/core/table.hpp"
#include "sim/events.hpp"
#include "sim/stage.hpp"

namespace sortie {

/// A pattern of steps, keyed by the agent that runs it. Starting another ends it.
struct PatternRun {
    DefId<PatternDef> pattern;
    DefId<ProjectileDef> projectile;
    Aim aim;
    EntityId target;
    float range = 0;  ///< To the point aimed at.
    std::uint32_t step = 0;
    std::int32_t round = 0;
    Tick due = 0;
    Means means;
};
SORTIE_FIELDS(PatternRun, pattern, projectile, aim, target, range, step, round, due, means);

/// Starts the patterns of steps that this tick's shots ask for, and adds a shot for each step that
/// is due.
void run_patterns(Table<PatternRun>& runs, Events& events, const Table<Identity>& agents,
                  const Table<Body>& bodies, const Table<Intent>& intents, const Content& content,
                  Tick now);

/// Stops the pattern of each agent that was interrupted in this tick.
inline void stop_patterns(Table<PatternRun>& runs, const Events& events) {
    for (const EntityId id : events.interruption) runs.erase(id);
}

}  // namespace sortie
