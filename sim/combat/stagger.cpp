#include "sim/combat/stagger.hpp"

#include "shared/rules/combat/readiness.hpp"

namespace sortie {

void knock_back(Table<Body>& bodies, Table<PendingKnockback>& knockbacks, const Events& events,
                const Table<Identity>& agents, const Table<Intent>& intents,
                const Content& content) {
    for (const Damage& damage : events.damage) {
        Body* body = bodies.find(damage.target);
        if (!body || !damage.effects || damage.effects->knockback == 0) continue;
        const BodyDef& def = content.agent[agents.at(damage.target).def].body;
        const Vec3 away = def.at(*body).centre() - damage.origin;
        const float speed = damage.effects->knockback * damage.share / def.mass;
        const Vec3 change =
            normalised(damage.type == DamageType::blast || damage.type == DamageType::area
                           ? away
                           : flat(away)) *
            speed;
        if (PendingKnockback* pending = knockbacks.find(damage.target)) {
            pending->kick = limited(pending->kick + change, max_speed);
        } else if (const Ticks lag = intents.at(damage.target).rewind; lag > 0) {
            knockbacks.insert(damage.target, {limited(change, max_speed), lag});
        } else {
            kick(*body, change);
        }
    }
}

void forget_landed_knockbacks(Table<PendingKnockback>& knockbacks) {
    knockbacks.erase_if(
        [](EntityId /*id*/, const PendingKnockback& knockback) { return knockback.wait <= 0; });
}

void apply_poise_damage(Table<PoiseDamage>& poise_damages, Events& events,
                        const Table<Identity>& agents, const Table<Condition>& conditions,
                        const Content& content) {
    const auto def_of = [&](EntityId id) -> const PoiseDef& {
        return content.agent[agents.at(id).def].poise;
    };
    poise_damages.erase_if([&](EntityId id, PoiseDamage& poise_damage) {
        poise_damage.points -= def_of(id).recovery * content.match.tick_seconds();
        return poise_damage.points <= 0;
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
        PoiseDamage& poise_damage =
            poise_damages.contains(id) ? poise_damages.at(id) : poise_damages.insert(id, {});
        poise_damage.points += poise;
        const bool stuns = poise_damage.points >= def.stunned_at;
        events.mark(stuns ? CueKind::stunned : CueKind::interrupted, id, damage.point,
                    damage.source.entity);
        if (!stuns) continue;
        poise_damage.points = 0;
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
