#pragma once

#include "sim/stage.hpp"
#include "sim/world.hpp"

namespace sortie {

/// Puts each agent that cannot get back to the level's play where it last stood in it. A brain goes
/// only where the navmesh leads, so being off that for long enough strands it. A player is stranded
/// only once a search has found no way back.
void return_stranded(World& world, Events& events, NavQuery& nav, const Stage& stage);

}  // namespace sortie
