#pragma once

#include "sim/step.hpp"

namespace sortie {

/// Sets the intent of each NPC and autoplay agent, and the goal of its route, from its order or
/// else its tree.
void think(World& world, Events& events, Caches& caches, const Stage& stage);

}  // namespace sortie
