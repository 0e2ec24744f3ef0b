#pragma once

#include "sim/agents/crowd.hpp"
#include "sim/stage.hpp"
#include "sim/world.hpp"

namespace sortie {

/// Gives a mover that rests at one end of its track.
Mover resting_mover(FixtureId id, bool at_end, const Stage& stage);

/// Sends it to one end of its track after `delay`, unless it is already meant to be there.
void send_mover(Mover& mover, bool to_end, Ticks delay, Events& events, const Stage& stage,
                Tick now);

/// Moves the props and the pickups that lie on movers along with them.
void carry_things(World& world, const Stage& stage);

// Network players are stepped against the movers that they saw. Between these two calls, each
// rider is where the rest of the world is to see them.
void bring_riders_forward(World& world, const Collision& level);
void take_riders_back(World& world);

/// Turns back the movers that would touch someone, and sends those that their drives call for.
void drive_movers(World& world, Events& events, const Crowd& crowd, const Stage& stage);

}  // namespace sortie
