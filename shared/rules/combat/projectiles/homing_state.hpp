#pragma once

#include "shared/rules/combat/projectiles/flight.hpp"

namespace sortie {

/// The state of a projectile that is steered, and so is no function of its age alone.
struct HomingState {
    std::uint32_t projectile = 0;
    Vec3 position;  ///< Where its next sweep starts.
    Vec3 stride;    ///< Metres per tick.
    EntityId target;

    static HomingState of(const Projectile& projectile, EntityId target, const MatchRules& rules);

    Sweep sweep(float radius) const { return Flight::chord(position, position + stride, radius); }

    /// Moves on by a tick, and gives what it passed through.
    Sweep advance(float radius) {
        const Sweep swept = sweep(radius);
        position += stride;
        return swept;
    }

    /// Turns towards the goal, by as much as a projectile of this age can in one tick.
    void steer(Vec3 goal, const ProjectileDef& def, Ticks age, const MatchRules& rules);
};
SORTIE_FIELDS(HomingState, projectile, position, stride, target);

/// Where projectiles believe an agent to be. They steer by this and not by the agent itself, so a
/// client that is told it flies every one of them exactly.
struct HomingTarget {
    EntityId target;
    Point position;

    /// From the feet as snapshots round them, so a client guesses a still agent's exactly.
    static HomingTarget of(EntityId target, const Capsule& body) {
        return {target, Point::of(Point::of(body.foot).value() + up(body.height / 2))};
    }
};
SORTIE_FIELDS(HomingTarget, target, position);

/// A homing projectile turned to another agent, or to none.
struct Retarget {
    std::uint32_t projectile = 0;
    EntityId target;
};
SORTIE_FIELDS(Retarget, projectile, target);

}  // namespace sortie
