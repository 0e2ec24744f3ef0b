#pragma once

#include "shared/core/vec3.hpp"
#include "shared/rules/combat/projectiles/projectile.hpp"

namespace sortie {

/// The place to aim at, so that the projectile meets a target that keeps its velocity: ahead of it,
/// and above it by the drop. It is the target itself if no shot can reach that in its life, or if
/// the projectile needs no lead or finds its own way.
Vec3 lead_point(Vec3 muzzle, Vec3 target, Vec3 target_velocity, const ProjectileDef& projectile);

}  // namespace sortie
