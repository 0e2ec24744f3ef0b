#include "sim/damage/stagger.hpp"

#include "shared/rules/agents/readiness.hpp"

namespace sortie {

void knock_back(Table<Body>& bodies, const Events& events, const Table<Identity>& agents,
                const Content& content) {
    constexpr float lift_off_speed = 1.5F;
    for (const Damage& damage : events.damage) {
        Body* body = bodies.find(damage.target);
        if (!body || !damage.effects || damage.effects->knockback == 0) continue;
        const BodyDef& def = content.agent[agents.at(damage.target).def].body;
        const Vec3 away = def.at(*body).centre() - damage.origin;
        const float speed = damage.effects->knockback * damage.share / def.mass;
        Vec3 kick = normalised(damage.type == DamageType::blast ? away : flat(away)) * speed;
        if (kick.y >= lift_off_speed) body->grounded = false;
        if (body->grounded) kick.y = 0;
        body->velocity = limited(body->velocity + kick, max_speed);
    }
}

void strain_poise(Table<Strain>& strains, Events& events, const Table<Identity>& agents,
                  const Table<Condition>& conditions, const Content& content) {
    const auto def_of = [&](EntityId id) -> const PoiseDef& {
        return content.agent[agents.at(id).def].poise;
    };
    strains.erase_if([&](EntityId id, Strain& strain) {
        strain.points -= def_of(id).recovery * content.match.tick_seconds();
        return strain.points <= 0;
    });
    for (const Damage& damage : events.damage) {
        const EntityId id = damage.target;
        // Blows on the stunned do not count, or a quick weapon would keep them so for ever.
        if (!damage.effects || !agents.contains(id) ||
            conditions.at(id).has(StandardStatus::stunned))
            continue;
        const PoiseDef& def = def_of(id);
        const float poise = damage.effects->poise * damage.share;
        if (poise <= def.toughness) continue;

        events.interruption.push_back(id);
        Strain& strain = strains.contains(id) ? strains.at(id) : strains.insert(id, {});
        strain.points += poise;
        const bool stuns = strain.points >= def.stunned_at;
        events.mark(stuns ? CueKind::stunned : CueKind::interrupted, id, damage.point,
                    damage.source.entity);
        if (!stuns) continue;
        strain.points = 0;
        events.infliction.push_back({id, to_number(StandardStatus::stunned), def.stun.ticks});
    }
}

void break_off_attacks(Table<Swing>& swings, Table<Arsenal>& arsenals, const Events& events,
                       const Table<Identity>& agents, const Content& content) {
    for (const EntityId id : events.interruption) {
        const AgentDef& def = content.agent[agents.at(id).def];
        Arsenal& arsenal = arsenals.at(id);
        arsenal.reloading = 0;
        arsenal.cooldown = std::max(arsenal.cooldown, def.poise.stagger.ticks);
        // It goes straight to its recovery, so the next swing is no sooner for it.
        const MeleeDef* melee = melee_of(def, arsenal, content);
        Swing& swing = swings.at(id);
        if (melee && swing.age > 0)
            swing = {std::max(swing.age, melee->wind_up.ticks + melee->active.ticks), true};
    }
}

}  // namespace sortie
