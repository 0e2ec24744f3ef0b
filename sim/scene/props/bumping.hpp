#pragma once

#include "sim/scene/props/props.hpp"

// Where props meet agents. A prop never blocks one, since a client could not predict that.

namespace sortie {

/// Walkers push the props that they overlap and are moving towards.
void nudge_props(Table<Prop>& props, const SpatialGrid& grid, const Table<Identity>& agents,
                 const Table<Body>& bodies, const Crowd& crowd, const Content& content);

/// A fast prop hurts the first agent in its way in this tick, and bounces off.
void strike_agents_with_props(Table<Prop>& props, Events& events, const Crowd& crowd,
                              const Stage& stage, Tick now);

}  // namespace sortie
