#include "shared/rules/agents/movement.hpp"

namespace sortie {

void steer(Body& body, const Intent& intent, const BodyDef& def, const MatchRules& rules) {
    const float dt = rules.tick_seconds();
    const float acceleration = body.grounded ? def.acceleration : def.air_acceleration;
    const Vec3 wanted = intent.move * std::min(def.speed * intent.pace, max_speed);
    if (!intent.dashing) body.velocity += limited(wanted - flat(body.velocity), acceleration * dt);
    if (body.grounded && intent.jump) {
        body.grounded = false;
        // Half a tick of gravity is given back, so that the arc peaks at the stated height.
        body.velocity.y = std::sqrt(2 * rules.gravity * def.jump_height) + rules.gravity * dt / 2;
    }
    if (!body.grounded) {
        body.velocity.y = std::max(body.velocity.y - rules.gravity * dt, -max_speed);
    }
}

void yield_to(Body& body, const BodyDef& def, const Capsule& other, const MatchRules& rules) {
    constexpr float parting_speed = 2;
    const Vec3 offset = body.position - other.foot;
    if (offset.y >= other.height || -offset.y >= def.height_in(body.stance)) return;
    if (!may_meet(body, def, other, rules.tick_seconds())) return;
    const Vec3 away = normalised(flat(offset));
    const float gap = length(flat(offset)) - def.radius - other.radius;
    const float fastest_approach = std::max(gap / rules.tick_seconds(), -parting_speed);
    const float excess = -dot(body.velocity, away) - fastest_approach;
    if (excess > 0) body.velocity += away * excess;
}

void yield_to_hitboxes(Body& body, const BodyDef& def, EntityId self,
                       std::span<const Hitbox> others, const MatchRules& rules) {
    const float dt = rules.tick_seconds();
    const float x = body.position.x;
    const float reach = def.radius + max_speed * dt + 0.1F;
    for (const Hitbox& other : others) {
        // One axis rules most of a crowd out.
        if (std::abs(other.shape.foot.x - x) > reach + other.shape.radius) continue;
        if (other.id != self) yield_to(body, def, other.shape, rules);
    }
}

}  // namespace sortie
