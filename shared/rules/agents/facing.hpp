#pragma once

#include "shared/core/quantised.hpp"

namespace sortie {

/// Level, whatever the pitch.
inline Vec3 right_of(Aim aim) {
    return Aim{Angle::of(aim.yaw.degrees() - 90), {}}.direction();
}

/// Whether `offset`, seen from above, is within `arc` degrees to either side of `facing`.
inline bool is_within_arc(Angle facing, Vec3 offset, float arc) {
    // Straight behind, rounding can take the product of two unit vectors below -1.
    if (arc >= 180) return true;
    return dot(Aim{facing, {}}.direction(), normalised(flat(offset))) >= math::cos_degrees(arc);
}

}  // namespace sortie
