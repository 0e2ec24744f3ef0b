#include "shared/rules/combat/projectiles/bouncing.hpp"

namespace sortie {

BounceState BounceState::of(const Projectile& projectile, const ProjectileDef& def,
                            const MatchRules& rules) {
    const Flight flight = Flight::of(projectile.launch, def, rules);
    return {projectile.id, flight.origin, flight.velocity - up(flight.drop)};
}

void BounceState::advance(const std::optional<Hit>& wall, const ProjectileDef& def,
                          const MatchRules& rules, const Collision& level) {
    constexpr float clearance = 0.02F;
    constexpr float resting_speed = 0.5F;
    constexpr float least_floor_normal = 0.7F;
    // The sweep is over, so this takes it to where the mover under it is at the next tick.
    const Vec3 carried = level.carriage(position, level.tick());
    if (resting) {
        position += carried;
        return;
    }
    const float seconds = rules.tick_seconds();
    if (!wall) {
        position += stride + carried;
        stride -= up(def.gravity * seconds * seconds);
        return;
    }
    // Backing along the sweep stays in the open, where a step along the normal could cross a second
    // wall.
    const float reached = length(stride) * Flight::sweep_ticks * wall->fraction;
    position += normalised(stride) * std::max(reached - clearance, 0.0F);
    if (!level.blocked(position, position + wall->normal * (2 * clearance)))
        position += wall->normal * (clearance / 2);

    position += carried;
    const BounceDef bounce = def.bounce.value_or(BounceDef{.times = 0});
    const Vec3 into = wall->normal * dot(stride, wall->normal);
    stride = (stride - into) * (1 - bounce.friction) - into * bounce.restitution;
    const bool settles =
        wall->normal.y > least_floor_normal && length(stride) < resting_speed * seconds;
    resting = def.fuse && (std::cmp_greater_equal(bounces, bounce.times.value) || settles);
    if (resting) stride = {};
    if (std::cmp_less(bounces, bounce.times.value)) ++bounces;
}

}  // namespace sortie
