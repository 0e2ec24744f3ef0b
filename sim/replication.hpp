#pragma once

#include "shared/rules/replication.hpp"
#include "sim/world.hpp"

namespace sortie {

/// Brings `view` up to date with the world.
void fill_view(View& view, const World& world, const Content& content);

OwnState own_state(const World& world, std::uint8_t seat);

}  // namespace sortie
