#pragma once

#include "sim/campaign/level.hpp"

namespace sortie {

/// Plays a level's scripts out on its navmesh, opening doors as they do, and adds a fault for
/// each that can never run and each objective that cannot be walked to. It takes a door that was
/// ever opened to stay so, a wall to be shot down, and players to make any leap.
void check_level_scripts(const Level& level, const Content& content, Faults& faults);

}  // namespace sortie
