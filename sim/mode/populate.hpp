#pragma once

#include "sim/stage.hpp"
#include "sim/world.hpp"

namespace sortie {

/// Fills an empty world from the level's markers, furnished where they fall short. What was gone
/// at the run's checkpoint stays gone.
void populate(World& world, const Stage& stage, NavQuery& nav);

}  // namespace sortie
