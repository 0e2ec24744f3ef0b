#pragma once

#include "sim/events.hpp"
#include "sim/stage.hpp"
#include "sim/world.hpp"

// A barrier is a door or a wall: it closes the navmesh for as long as it is there.

namespace sortie {

/// Shuts or opens it from the next tick, and has routes planned again.
void set_barrier(World& world, FixtureId id, bool shut, const Stage& stage);

/// Applies this tick's damage that is aimed at walls, and opens the way where one is gone.
void damage_walls(World& world, Events& events, const Stage& stage);

}  // namespace sortie
