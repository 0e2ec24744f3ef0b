#pragma once

#include "shared/nav/nav_query.hpp"
#include "sim/events.hpp"
#include "sim/stage.hpp"
#include "sim/world.hpp"

namespace sortie {

/// Does one action of a level script. `seat` is that of whoever set it off, if anyone did.
void carry_out(const LevelAction& action, std::uint8_t seat, World& world, Events& events,
               const NavQuery& nav, const Stage& stage);

/// Orders the enemy of that marker to its destination.
void send_placed(World& world, const MarkerInstance& placed);

}  // namespace sortie
