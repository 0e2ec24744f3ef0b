#include "shared/rules/aim/lead.hpp"

namespace sortie {

Vec3 lead_point(Vec3 muzzle, Vec3 target, Vec3 target_velocity, const ProjectileDef& projectile) {
    if (projectile.hitscan || projectile.homing || projectile.arc) return target;

    const auto point_after = [&](float seconds) {
        return target + target_velocity * seconds + up(projectile.gravity * seconds * seconds / 2);
    };
    const auto reached_by = [&](float seconds) {
        return distance(muzzle, point_after(seconds)) <= projectile.speed * seconds;
    };
    // The time of flight is a quartic's first root. Stepping finds it, and halving pins it down.
    constexpr int steps = 32;
    constexpr int halvings = 12;
    const float step = projectile.life.seconds / steps;
    for (int index = 1; index <= steps; ++index) {
        float late = step * static_cast<float>(index);
        if (!reached_by(late)) continue;
        float early = late - step;
        for (int halving = 0; halving < halvings; ++halving) {
            const float middle = (early + late) / 2;
            (reached_by(middle) ? late : early) = middle;
        }
        return point_after(late);
    }
    return target;
}

}  // namespace sortie
