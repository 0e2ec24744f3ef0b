#pragma once

#include <array>
#include <span>

#include "shared/core/vec3.hpp"

struct rcHeightfield;  // NOLINT(readability-identifier-naming): Recast named it.

namespace sortie {

/// These are Recast's area ids for the gentle faces of solid and of collision-only parts.
inline constexpr unsigned char ground_area = 1;
inline constexpr unsigned char barred_area = 2;

/// A gentle triangle, in the heightfield's coordinates.
struct GentleFace {
    std::array<Vec3, 3> corners;
    bool barred = false;
};

/// Where two surfaces merge into one span, Recast keeps the higher area id, whichever is on top.
/// This gives each barred span back to the ground if a floor lies on or above what barred it.
void unbar_floors(std::span<const GentleFace> faces, int climb_cells, rcHeightfield& field);

}  // namespace sortie
