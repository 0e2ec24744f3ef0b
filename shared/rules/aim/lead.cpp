#include "shared/rules/aim/lead.hpp"

namespace sortie {

namespace {

/// How far a shot falls short of where its target will be.
struct Gap {
    float seconds = 0;
    float metres = 0;
};

float closing_time(Gap open, Gap closed) {
    return open.seconds +
           (closed.seconds - open.seconds) * open.metres / (open.metres - closed.metres);
}

}  // namespace

Vec3 lead_point(Vec3 muzzle, Vec3 target, Vec3 target_velocity, const ProjectileDef& projectile) {
    if (projectile.hitscan || projectile.homing || projectile.arc) return target;

    const auto point_after = [&](float seconds) {
        return target + target_velocity * seconds + up(projectile.gravity * seconds * seconds / 2);
    };
    const auto gap_after = [&](float seconds) {
        return Gap{seconds, distance(muzzle, point_after(seconds)) - projectile.speed * seconds};
    };

    // The time of flight is a quartic's first root. Stepping finds it, and chords pin it down.
    constexpr int steps = 32;
    constexpr int chords = 3;
    Gap early = gap_after(0);
    for (int index = 1; index <= steps && early.metres > 0; ++index) {
        Gap late = gap_after(projectile.life.seconds / steps * static_cast<float>(index));
        if (late.metres > 0) {
            early = late;
            continue;
        }
        for (int chord = 1; chord < chords; ++chord) {
            const Gap between = gap_after(closing_time(early, late));
            (between.metres > 0 ? early : late) = between;
        }
        return point_after(closing_time(early, late));
    }
    return target;
}

}  // namespace sortie
