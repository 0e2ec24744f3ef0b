#pragma once

// This folder is the game mode: who plays, what they face, and how a run is won, lost and scored.
// It gives the other mechanics their work, and none of them includes it.

#include "sim/agents/crowd.hpp"
#include "sim/scripts.hpp"
#include "sim/stage.hpp"
#include "sim/world.hpp"

namespace sortie {

/// Runs last in a tick, when all damage has landed and the dead are gone.
void run_game_mode(World& world, Events& events, const Crowd& crowd, NavQuery& nav,
                   const Stage& stage, Scripts* scripts);

}  // namespace sortie
