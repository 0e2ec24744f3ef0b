#pragma once

// These take the whole world, since an entity is a row in many tables.

#include "sim/stage.hpp"
#include "sim/world.hpp"

namespace sortie {

/// Gives the null id if the match is full. A player's seat always has room.
EntityId spawn_agent(World& world, const SpawnRequest& request, const NavQuery& nav,
                     const Stage& stage);

void spawn_agents(World& world, Events& events, const NavQuery& nav, const Stage& stage);

/// Puts an agent at rest at another position, and ends its climb and its route.
void relocate(World& world, EntityId agent, Vec3 position, const NavQuery& nav, const Stage& stage);

/// Gives a brain to each seat's agent under autoplay, and takes it from each that a player holds.
void assign_brains(World& world, const Stage& stage);

}  // namespace sortie
