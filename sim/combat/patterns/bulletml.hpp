#pragma once

#include "shared/core/random.hpp"
#include "sim/combat/projectiles/impacts.hpp"

namespace sortie {

/// Starts the BulletML patterns that this tick's shots ask for, runs them all, and sweeps the
/// bullets that they control. Bullets with no actions join the pool, to fly from the next tick.
void run_bulletml(ProjectilePool& pool, Random& random, Events& events,
                  const ProjectileInputs& targets, const Stage& stage, Tick now);

/// Stops the emitter of each agent that was interrupted or killed in this tick.
void stop_bulletml(ProjectilePool& pool, Events& events, Tick now);

}  // namespace sortie
