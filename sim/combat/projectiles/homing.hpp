#pragma once

#include "sim/combat/projectiles/impacts.hpp"

namespace sortie {

/// Where a projectile would steer for this agent. Nothing if there is no such agent.
std::optional<HomingTarget> homing_target_of(EntityId agent, const ProjectileInputs& targets);

/// Finds a target for a homing projectile that has none, and turns it for this tick.
/// `told` holds what clients last heard of each target.
void guide(HomingState& homing_state, Table<Point>& told, Events& events,
           const Projectile& projectile, const ProjectileInputs& targets, const Stage& stage,
           Tick now);

}  // namespace sortie
