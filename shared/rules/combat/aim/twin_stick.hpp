#pragma once

#include "shared/rules/combat/aim/aim.hpp"

namespace sortie {

/// The stick for a direction on the screen, with x to the right and y up: a thumbstick's push, or
/// the cursor's offset from where the agent is drawn.
inline Stick stick_towards(Aim camera, float x, float y) {
    return {true, camera, Angle::of(math::degrees(math::atan2(x, y)))};
}

/// Where the stick points when it has no target: level, unless the camera is too.
Aim level_aim(const Stick& stick);

/// Every direction in the plane of the camera's axis and the stick looks the same on screen. This
/// is the one that meets the best target in sight.
Aim twin_stick_aim(const Stick& stick, float range, const AimContext& aim_context);

}  // namespace sortie
