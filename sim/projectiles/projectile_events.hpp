#pragma once

#include "shared/rules/projectiles/projectile.hpp"

namespace sortie {

/// A projectile met the level.
struct Impact {
    std::uint32_t projectile = 0;
    Vec3 position;
};

/// A wave left its muzzle.
struct VolleyEvent {};

/// A projectile did something that its launch does not foretell.
struct CourseEvent {};

}  // namespace sortie
