#include "shared/rules/combat/aim/lead.hpp"

namespace sortie {

namespace {

/// How far a shot falls short of where its target will be.
struct Gap {
    float seconds = 0;
    float metres = 0;
};

/// The time at which the gap closes, between one that is open and one that is not. Chords find it
/// in two or three tries, and halving every other time keeps them from stalling at one end.
template <class GapAfter>
float closing_time(Gap open, Gap closed, const GapAfter& gap_after) {
    constexpr int most_tries = 32;
    constexpr float close_enough = 0.002F;
    Gap between = closed;
    for (int tries = 0; tries < most_tries && std::abs(between.metres) > close_enough; ++tries) {
        const float share =
            tries > 2 && tries % 2 == 1 ? 0.5F : open.metres / (open.metres - closed.metres);
        between = gap_after(open.seconds + (closed.seconds - open.seconds) * share);
        (between.metres > 0 ? open : closed) = between;
    }
    return between.seconds;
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

    // The time of flight is a quartic's first root, which stepping brackets.
    constexpr int steps = 32;
    Gap early = gap_after(0);
    for (int index = 1; index <= steps && early.metres > 0; ++index) {
        const Gap late = gap_after(projectile.life.seconds / steps * static_cast<float>(index));
        if (late.metres <= 0) return point_after(closing_time(early, late, gap_after));
        early = late;
    }
    return target;
}

}  // namespace sortie
