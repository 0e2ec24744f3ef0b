#pragma once

#include <optional>

#include "shared/level/collision.hpp"
#include "shared/rules/ai/attack.hpp"
#include "shared/rules/mode/match_status.hpp"

// How autoplay on the server, and bots on a client, follow a script's objective.

namespace sortie {

/// Tells whether the waypoint is an errand, which is pursued even in the middle of a fight.
inline bool is_errand(const Waypoint& waypoint) {
    return waypoint.radius.value() > 0 && waypoint.errand != WaypointTask::none;
}

/// Tells whether the agent holds the errand's load, and so must not throw it.
inline bool is_carrier(const Waypoint& waypoint, EntityId agent) {
    return is_errand(waypoint) && waypoint.errand == WaypointTask::carry &&
           waypoint.subject == agent;
}

/// A seated agent, and what it knows.
struct ErrandRunner {
    const Identity& self;
    const Body& body;
    const Arsenal& arsenal;
    bool hands_full = false;
    std::optional<AttackTarget> subject;  ///< The waypoint's, if it is a known agent, prop or wall.
    std::optional<Vec3> threat;           ///< This is the centre of the enemy that it is fighting.
    Tick now = 0;
};

enum class UseButton : std::uint8_t {
    released,
    pressed,
    working,  ///< It is held on an object, and pressed again if nothing answers.
};

struct ErrandPlan {
    std::optional<Vec3> goal;  ///< With none, it stands still.
    bool distant = false;      ///< It has a long way to go, and so may sprint or swerve.
    bool direct = false;       ///< The goal is a few steps away in the open, and needs no route.
    UseButton use = UseButton::released;
    /// This replaces whatever it would do about its enemy. It may be only an aim.
    std::optional<Attack> attack;
};

/// Gives a prop as something to aim at.
AttackTarget target_of(const PropDef& def, Vec3 centre);

/// Gives a spot just off the face of a wall that is towards those feet.
AttackTarget target_of(const Volume& wall, Vec3 feet);

/// Decides one tick of an errand.
ErrandPlan plan_errand(const Waypoint& waypoint, const ErrandRunner& runner, const Collision& level,
                       const Content& content);

}  // namespace sortie
