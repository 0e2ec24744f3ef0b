#pragma once

#include "sim/stage.hpp"
#include "sim/world.hpp"

namespace sortie {

/// Gives where players are led: to an enemy while an encounter runs, or else to their objective, or
/// else to the first encounter that is not cleared.
Waypoint waypoint_of(const World& world, const Stage& stage);

MatchStatus match_status_of(const World& world, const Stage& stage);

}  // namespace sortie
