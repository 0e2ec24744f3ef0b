#pragma once

#include <gmock/gmock.h>

#include "shared/rules/combat/projectiles/flight.hpp"
#include "tests/harness/scenario.hpp"

namespace sortie::testing {

/// Where the first projectile in flight is. It must be one that nothing steers.
inline Vec3 first_in_flight(const Scenario& arena) {
    const Projectile& projectile = arena.world().projectiles.live.at(0);
    const auto age = static_cast<Ticks>(arena.world().now + 1 - projectile.tick);
    return position_at(projectile.launch, age, arena.stage().content);
}

/// One tick of the trigger.
inline void fire_once(Scenario& arena, EntityId player) {
    arena.controls(player).fire = true;
    arena.run(1);
    arena.controls(player).fire = false;
}

inline double degrees_between(Vec3 a, Vec3 b) {
    return math::degrees(math::atan2(length(cross(a, b)), dot(a, b)));
}

}  // namespace sortie::testing
