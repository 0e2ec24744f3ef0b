#pragma once

#include "sim/scene/props/props.hpp"

// Which props move in a tick: waking, taking turns and falling asleep.

namespace sortie {

/// Wakes whatever may have rested on a prop that is gone.
void wake_round_broken_props(Table<Prop>& props, const SpatialGrid& grid, const Content& content,
                             Tick now);

/// Moves the props that are awake, and those that they disturb, by one tick.
void tumble_props(Table<Prop>& props, Events& events, const SpatialGrid& grid, const Stage& stage,
                  Tick now);

}  // namespace sortie
