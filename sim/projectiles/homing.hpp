#pragma once

#include "sim/projectiles/impacts.hpp"

namespace sortie {

/// Where a projectile would steer for this agent. Nothing if there is no such agent.
std::optional<Whereabouts> whereabouts_of(EntityId agent, const Targets& targets);

/// Finds a target for a homing projectile that has none, and turns it for this tick.
/// `told` holds what clients last heard of each target.
void guide(Course& course, Table<Point>& told, Events& events, const Projectile& projectile,
           const Targets& targets, const Stage& stage, Tick now);

}  // namespace sortie
