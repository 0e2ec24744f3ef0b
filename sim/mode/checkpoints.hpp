#pragma once

#include "shared/nav/nav_query.hpp"
#include "sim/events.hpp"
#include "sim/stage.hpp"
#include "sim/world.hpp"

namespace sortie {

// These see the whole world, since they record it and make it anew.

/// Notes the run's progress if a checkpoint was reached in this tick. From then on players
/// respawn there, and those who were out come back.
void reach_checkpoint(World& world, Events& events, const NavQuery& nav, const Stage& stage);

/// Sets the run at the start of another level, with what the players carry.
void leave_for(World& world, LevelId level, const Content& content);

/// Gives a world with no entities, which holds only what outlasts a level.
World lasting_part_of(const World& world);

/// Throws away all but what outlasts a level, and builds the level as of the run's checkpoint.
void build_scene(World& world, NavQuery& nav, const Stage& stage);

}  // namespace sortie
