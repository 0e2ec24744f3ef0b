#pragma once

#include <optional>

#include "sim/combat/projectiles/flights.hpp"
#include "sim/combat/projectiles/impacts.hpp"

namespace sortie {

/// Sweeps every live projectile through one tick, and ends those that hit or expire.
void fly_projectiles(ProjectilePool& pool, Flights& flights, Table<Point>& whereabouts,
                     Events& events, const ProjectileInputs& targets, const Stage& stage, Tick now);

/// Takes out of the air the first catchable projectile of an opponent's that would come within
/// `reach` of the hands in this tick.
std::optional<DefId<ProjectileDef>> catch_projectile(ProjectilePool& pool, Flights& flights,
                                                     Events& events, const Identity& catcher,
                                                     Vec3 hands, float reach, const Stage& stage,
                                                     Tick now);

}  // namespace sortie
