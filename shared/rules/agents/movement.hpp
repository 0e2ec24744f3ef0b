#pragma once

#include <span>

#include "shared/content/definitions.hpp"
#include "shared/level/links.hpp"
#include "shared/level/shapes.hpp"
#include "shared/rules/agents/hitbox.hpp"
#include "shared/rules/agents/intent.hpp"
#include "shared/rules/match_rules.hpp"

namespace sortie {

class Collision;

/// Of walking, and of falling.
inline constexpr float max_speed = 60;

SORTIE_ENUM(Stance, standing, crouching, sprinting);

struct Body {
    Vec3 position;  ///< Of the feet.
    Vec3 velocity;
    bool grounded = false;
    Stance stance = Stance::standing;
};
SORTIE_FIELDS(Body, position, velocity, grounded, stance);

struct BodyDef {
    /// The radius of its upright capsule, in metres.
    Real<0.1, 5> radius = 0.4F;
    /// Its standing height in metres, which must be at least `step_height` + 2 × `radius`. The eye
    /// is at 85% of it.
    Real<0.2, 20> height = 1.8F;
    /// The highest step that it walks up, in metres.
    Real<0, 5> step_height = 0.55F;
    /// The steepest slope that it walks up, in degrees.
    Real<0, 89> max_slope = 48;
    /// Its walking speed, in m/s. At 0 it stays where it is, as a turret does.
    Real<0, max_speed> speed = 5;
    /// How quickly it reaches the velocity that it wants on the ground, in m/s².
    Real<0, 10'000> acceleration = 40;
    /// How quickly it reaches the velocity that it wants in the air, in m/s².
    Real<0, 10'000> air_acceleration = 10;
    /// How high it jumps, in metres.
    Real<0, 50> jump_height = 1.1F;
    /// Multiplies its height while it crouches, down to `step_height` + 2 × `radius` at the least.
    Real<0.1, 1> crouch_height = 0.75F;
    /// Multiplies its speed while it crouches.
    Real<0, 1> crouch_speed = 0.5F;
    /// Multiplies its speed while it sprints.
    Real<1, 5> sprint_speed = 1.5F;
    /// Its mass in kilograms. Knockback is divided by this.
    Real<0.1, 1e6> mass = 80;

    float height_in(Stance stance) const {
        return stance == Stance::crouching
                   ? std::max(height * crouch_height, step_height + 2 * radius)
                   : height.value;
    }
    Capsule at(Vec3 foot, Stance stance = Stance::standing) const {
        return {foot, radius, height_in(stance)};
    }
    Capsule at(const Body& body) const { return at(body.position, body.stance); }
    Vec3 eye(Vec3 foot, Stance stance = Stance::standing) const {
        return foot + up(height_in(stance) * 0.85F);
    }
    Vec3 eye(const Body& body) const { return eye(body.position, body.stance); }

    /// One that never walks needs no navmesh of its own.
    BodySize nav_size() const { return speed > 0 ? BodySize{radius, height} : BodySize{}; }

    std::string fault() const {
        return height + 1e-5F < step_height + 2 * radius
                   ? "height must be at least step_height + 2 * radius"
                   : "";
    }
};
SORTIE_FIELDS(BodyDef, radius, height, step_height, max_slope, speed, acceleration,
              air_acceleration, jump_height, crouch_height, crouch_speed, sprint_speed, mass);

/// Sets the velocity for this tick, from the intent and gravity.
void steer(Body& body, const Intent& intent, const BodyDef& def, const MatchRules& rules);

/// Whether the body could reach the other in that time, seen from above.
inline bool may_meet(const Body& body, const BodyDef& def, const Capsule& other, float seconds) {
    const float reach = def.radius + other.radius + max_speed * seconds;
    return length_squared(flat(body.position - other.foot)) <= reach * reach;
}

/// Takes out of the velocity whatever would carry the body into another agent this tick, and
/// eases it out of one that it overlaps.
void yield_to(Body& body, const BodyDef& def, const Capsule& other, const MatchRules& rules);

/// Yields to each of them but the agent's own.
void yield_to_hitboxes(Body& body, const BodyDef& def, EntityId self,
                       std::span<const Hitbox> others, const MatchRules& rules);

bool has_room_to_stand(const Body& body, const BodyDef& def, const Collision& level);

/// Moves by one tick of the velocity: slides along walls, takes steps and slopes, lands.
void slide(Body& body, const BodyDef& def, const Collision& level, const MatchRules& rules);

}  // namespace sortie
