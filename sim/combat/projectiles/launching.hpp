#pragma once

#include <span>

#include "sim/combat/projectiles/pool.hpp"
#include "sim/events.hpp"
#include "sim/stage.hpp"

namespace sortie {

/// Takes each shot, or each member of its wave, into the pool, to make its first sweep at `tick`.
/// Shots that start a pattern are left to that.
void launch_shots(ProjectilePool& pool, Events& events, std::span<const Shot> shots,
                  const Stage& stage, Tick tick);

}  // namespace sortie
