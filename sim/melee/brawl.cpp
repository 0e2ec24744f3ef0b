#include "sim/melee/brawl.hpp"

#include "shared/rules/agents/facing.hpp"
#include "shared/rules/agents/readiness.hpp"

namespace sortie {

void hold_guards(Table<Guard>& guards, Table<Intent>& intents, const Table<Identity>& agents,
                 const Content& content) {
    for (auto [id, guard] : guards) {
        Intent& intent = intents.at(id);
        if (!intent.waiting)
            hold_guard(guard, intent, content.agent[agents.at(id).def].block, content.match);
    }
}

void swing_weapons(Table<Swing>& swings, Table<Intent>& intents, Events& events,
                   const Brawlers& brawlers, const Content& content) {
    for (auto [id, swing] : swings) {
        Intent& intent = intents.at(id);
        if (intent.waiting || (swing.age == 0 && !intent.buttons.melee)) continue;
        const Identity& agent = brawlers.agents.at(id);
        const AgentDef& def = content.agent[agent.def];
        const MeleeDef* melee = melee_of(def, brawlers.arsenals.at(id), content);
        if (!swing_weapon(swing, intent, melee)) continue;
        const Vec3 eye = def.body.eye(brawlers.bodies.at(id));
        const Vec3 point = eye + intent.aim.direction() * std::max(intent.sighting.distance, 0.01F);
        events.damage.push_back({.source = agent,
                                 .target = intent.sighting.agent,
                                 .amount = melee->damage,
                                 .type = DamageType::melee,
                                 .origin = eye,
                                 .point = point,
                                 .effects = &melee->effects});
        events.mark(CueKind::struck, id, point, intent.sighting.agent);
    }
}

void absorb_blocked(Events& events, const Table<Guard>& guards, const Table<Sights>& sights,
                    const Brawlers& brawlers, const Content& content) {
    for (Damage& damage : events.damage) {
        const Guard* guard = guards.find(damage.target);
        const bool aimed = damage.type == DamageType::impact || damage.type == DamageType::melee;
        if (!guard || guard->held == 0 || !aimed) continue;
        const BlockDef& def = content.agent[brawlers.agents.at(damage.target).def].block;
        const Vec3 towards = damage.origin - brawlers.bodies.at(damage.target).position;
        if (!is_within_arc(sights.at(damage.target).aim.yaw, towards, def.arc)) continue;
        damage.share *= 1 - def.absorbs;
        events.mark(CueKind::blocked, damage.target, damage.point, damage.source.entity);
    }
}

}  // namespace sortie
