#include "shared/rules/combat/projectiles/homing_state.hpp"

namespace sortie {

HomingState HomingState::of(const Projectile& projectile, EntityId target,
                            const MatchRules& rules) {
    const Launch& launch = projectile.launch;
    return {projectile.id, launch.origin.value(),
            launch.aim.direction() * (launch.speed.value() * rules.tick_seconds()), target};
}

void HomingState::steer(Vec3 goal, const ProjectileDef& def, Ticks age, const MatchRules& rules) {
    const Vec3 wanted = normalised(goal - position);
    if (!def.homing || wanted == Vec3{}) return;
    const float share_of_life =
        (static_cast<float>(age) + 0.5F) / static_cast<float>(def.life.ticks);
    const float degrees =
        def.homing->turn_rate * sample(def.homing->strength, share_of_life) * rules.tick_seconds();
    if (degrees == 0) return;

    const float speed = length(stride);
    const Vec3 heading = normalised(stride);
    const Vec3 aside = wanted - heading * dot(wanted, heading);
    const double most = math::radians(degrees);
    if (math::atan2(length(aside), dot(wanted, heading)) <= most) {
        stride = wanted * speed;
        return;
    }
    // With the goal straight behind, no side is nearer, so it turns left.
    const Vec3 side = length(aside) > 1e-4F
                          ? normalised(aside)
                          : Pose::of({}, Vec3d::of(heading).yaw(), 0).left.rounded();
    const math::SinCos turn = math::sin_cos(most);
    stride =
        normalised(heading * static_cast<float>(turn.cos) + side * static_cast<float>(turn.sin)) *
        speed;
}

}  // namespace sortie
