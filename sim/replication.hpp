#pragma once

#include "shared/rules/replication.hpp"
#include "sim/world.hpp"

namespace sortie {

/// Brings `view` up to date with the world.
void fill_view(View& view, const World& world, const Content& content);

OwnState own_state(const World& world, std::uint8_t seat);

/// Appends those of a step's events that clients are told.
void add_notices(Notices& notices, const Events& events, Tick now);

}  // namespace sortie
