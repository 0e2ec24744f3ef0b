#pragma once

#include "shared/rules/projectiles/flight.hpp"

namespace sortie {

SORTIE_ENUM(Guidance, homing, script, vanished);

/// The state of a projectile that is steered, and so is no function of its age alone.
struct Course {
    std::uint32_t projectile = 0;
    Vec3 position;  ///< Where its next sweep starts.
    Vec3 stride;    ///< Metres per tick.
    EntityId target;
    Guidance guidance = Guidance::homing;

    static Course of(const Projectile& projectile, EntityId target, const MatchRules& rules);

    Sweep sweep(float radius) const { return Flight::chord(position, position + stride, radius); }

    /// Turns towards the goal, by as much as a projectile of this age can in one tick.
    void steer(Vec3 goal, const ProjectileDef& def, Ticks age, const MatchRules& rules);
};
SORTIE_FIELDS(Course, projectile, position, stride, target, guidance);

/// Where projectiles believe an agent to be. They steer by this and not by the agent itself, so a
/// client that is told it flies every one of them exactly.
struct Sighting {
    EntityId target;
    Point position;

    /// From the feet as snapshots round them, so a client guesses a still agent's exactly.
    static Sighting of(EntityId target, const Capsule& body) {
        return {target, Point::of(Point::of(body.foot).value() + up(body.height / 2))};
    }
};
SORTIE_FIELDS(Sighting, target, position);

/// A homing projectile turned to another agent, or to none.
struct Retarget {
    std::uint32_t projectile = 0;
    EntityId target;
};
SORTIE_FIELDS(Retarget, projectile, target);

}  // namespace sortie
