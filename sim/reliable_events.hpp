#pragma once

#include "shared/rules/reliable_events.hpp"
#include "sim/events.hpp"
#include "sim/world.hpp"

namespace sortie {

/// Appends those of a step's events that clients are told.
void add_reliable_events(ReliableEvents& reliable_events, const Events& events, Tick now);

/// Gives what a late joiner is told instead of the events that it missed.
ReliableEvents catch_up_events(const World& world);

}  // namespace sortie
