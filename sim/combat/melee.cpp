#include "sim/combat/melee.hpp"

#include "shared/rules/agents/facing.hpp"

namespace sortie {

void land_melee(Events& events, const Identity& attacker, Vec3 eye, const Intent& intent,
                const MeleeDef& melee) {
    const Vec3 point = eye + intent.aim.direction() * std::max(intent.sighting.distance, 0.01F);
    events.damage.push_back({.source = attacker,
                             .target = intent.sighting.agent,
                             .amount = melee.damage,
                             .type = DamageType::melee,
                             .origin = eye,
                             .point = point,
                             .effects = &melee.effects});
    events.mark(CueKind::struck, attacker.entity, point, intent.sighting.agent);
}

void absorb_blocked(Events& events, const Table<Guard>& guards, const Table<AimState>& aim_states,
                    const MeleeInputs& melee_inputs, const Content& content) {
    for (Damage& damage : events.damage) {
        const Guard* guard = guards.find(damage.target);
        const bool aimed = damage.type == DamageType::impact || damage.type == DamageType::melee;
        if (!guard || guard->held == 0 || !aimed) continue;
        const BlockDef& def = content.agent[melee_inputs.agents.at(damage.target).def].block;
        const Vec3 towards = damage.origin - melee_inputs.bodies.at(damage.target).position;
        if (!is_within_arc(aim_states.at(damage.target).aim.yaw, towards, def.arc)) continue;
        damage.share *= 1 - def.absorbs;
        events.mark(CueKind::blocked, damage.target, damage.point, damage.source.entity);
    }
}

}  // namespace sortie
