#pragma once

#include "sim/step.hpp"

namespace sortie {

/// Sets the intent of each NPC and autoplay agent, and the goal of its route, from its order or
/// else its tree. Autoplay goes to the waypoint when there is no one to fight.
void think(World& world, Events& events, Caches& caches, const Stage& stage,
           const Waypoint& waypoint);

}  // namespace sortie
