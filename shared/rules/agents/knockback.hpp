#pragma once

#include "shared/core/tick.hpp"
#include "shared/rules/agents/movement.hpp"

namespace sortie {

/// A knockback that waits until its player sees the blow, by when their client can predict it.
struct PendingKnockback {
    Vec3 kick;
    Ticks wait = 0;  ///< In the agent's own commands. Zero if there is no shove.
};
SORTIE_FIELDS(PendingKnockback, kick, wait);

/// Changes the velocity. Only a strong kick upwards lifts the body off the ground.
inline void kick(Body& body, Vec3 change) {
    constexpr float lift_off_speed = 1.5F;
    if (change.y >= lift_off_speed) body.grounded = false;
    if (body.grounded) change.y = 0;
    body.velocity = limited(body.velocity + change, max_speed);
}

/// Counts one command off the wait, and kicks the body when that is over.
inline void await_knockback(Body& body, PendingKnockback& knockback) {
    if (knockback.wait <= 0) return;
    if (--knockback.wait > 0) return;
    kick(body, knockback.kick);
    knockback = {};
}

}  // namespace sortie
