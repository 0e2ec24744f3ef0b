#pragma once

#include "sim/stage.hpp"
#include "sim/world.hpp"

namespace sortie {

/// Gives where players are led: to the first task that a Lua script has set, or else to an enemy
/// while an encounter runs, or to a level script's objective, or to an encounter that is not
/// cleared.
Waypoint waypoint_of(const World& world, const Stage& stage);

MatchStatus match_status_of(const World& world, const Stage& stage);

}  // namespace sortie
