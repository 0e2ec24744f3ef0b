#pragma once

#include "shared/rules/notices.hpp"
#include "sim/events.hpp"
#include "sim/world.hpp"

namespace sortie {

/// Appends those of a step's events that clients are told.
void add_notices(Notices& notices, const Events& events, Tick now);

/// What a client that only now begins to listen is told instead of the events that it missed.
Notices catching_up(const World& world);

}  // namespace sortie
