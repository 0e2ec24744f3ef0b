#pragma once

#include "sim/stage.hpp"
#include "sim/world.hpp"

namespace sortie {

/// Fills a new world from the level's markers, furnished where they fall short. Throws InputError
/// for a marker that is off the navmesh, cut off from its encounter, or names no definition.
/// A prop's marker that names none, in a pack that gives no default, is left empty.
void populate(World& world, const Stage& stage, NavQuery& nav, Random random);

}  // namespace sortie
