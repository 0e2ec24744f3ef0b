#pragma once

#include "shared/rules/agents/climbing/traversal.hpp"
#include "shared/rules/combat/caster.hpp"
#include "shared/rules/combat/weapons/handling.hpp"
#include "sim/agents/health.hpp"
#include "sim/agents/inventory.hpp"
#include "sim/agents/parts.hpp"
#include "sim/combat/burning.hpp"
#include "sim/combat/conditions.hpp"
#include "sim/combat/stagger.hpp"
#include "sim/mode/foothold.hpp"
#include "sim/mode/variables.hpp"

namespace sortie {

/// An agent that was taken out of the world when its player left. Whoever comes back gets it as it
/// was. A field whose type is a row of the world is that row, so a mechanic that leaving must not
/// reset needs only a field here.
struct ParkedAgent {
    Tick since = 0;
    Body body;
    Traversal traversal;
    Foothold foothold;
    Agility agility;
    AimState aim;
    Guard guard;
    Swing swing;
    Health health;
    PartsState parts;
    PoiseDamage poise_damage;
    PendingKnockback knockback;
    Condition condition;
    TimedStatuses statuses;
    Arsenal arsenal;
    Pockets pockets;
    std::vector<Fire> fire;  ///< This has one element if the agent was burning.
    Variables variables;
    Caster caster;
    Handling handling;

    /// Of all its timers, only this one runs while it is away.
    Tick bleeding_left(Tick now) const { return health.bleeding - (now - since); }

    /// Makes it come back at another position.
    void move_to(Vec3 position) {
        body = {.position = position};
        traversal = {};
        foothold = {};
    }
};
SORTIE_FIELDS(ParkedAgent, since, body, traversal, foothold, agility, aim, guard, swing, health,
              parts, poise_damage, knockback, condition, statuses, arsenal, pockets, fire,
              variables, caster, handling);

}  // namespace sortie
