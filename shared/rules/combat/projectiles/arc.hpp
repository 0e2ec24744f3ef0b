#pragma once

#include "shared/rules/combat/projectiles/projectile.hpp"

namespace sortie {

/// Sets the speed and the pitch so that it comes down at the distance and height of `offset`, on
/// the bearing that it has. One that cannot reach at `top_speed` goes as far that way as it can.
void aim_arc(Launch& launch, Vec3 offset, float top_speed, float gravity, const ArcDef& arc);

}  // namespace sortie
