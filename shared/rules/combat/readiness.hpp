#pragma once

#include "shared/rules/combat/aim/twin_stick.hpp"
#include "shared/rules/content.hpp"

namespace sortie {

// What follows from an agent's definition, its statuses and the weapon in its hand together.

/// Null if it has nothing to swing.
inline const MeleeDef* melee_of(const AgentDef& def, const Arsenal& arsenal,
                                const Content& content) {
    const WeaponDef* weapon = arsenal.weapon(content);
    const std::optional<MeleeDef>& melee = weapon && weapon->melee ? weapon->melee : def.melee;
    return melee ? &*melee : nullptr;
}

/// The first rule of a tick: cuts the intent down to what the agent is able to do.
inline void admit_intent(Intent& intent, const AgentDef& def, const Condition& condition,
                         const Arsenal& arsenal, const AimState& aim_state,
                         const Content& content) {
    const WeaponDef* weapon = arsenal.weapon(content);
    const Capabilities able =
        def.capabilities | condition.enabled | (weapon ? weapon->grants : Capabilities{});
    restrain(intent, able.without(condition.blocked), aim_state.aim, arsenal.held);
    // Targets come into it only after the move, but a dash or a climb needs a facing before.
    if (intent.stick.active) intent.aim = level_aim(intent.stick);
    intent.pace = condition.speed;
    if (const ScopeDef* scope = arsenal.scoped ? arsenal.scope(content) : nullptr)
        intent.pace *= scope->speed;
}

}  // namespace sortie
