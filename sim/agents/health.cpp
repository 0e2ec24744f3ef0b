#include "sim/agents/health.hpp"

#include "shared/core/tick.hpp"

namespace sortie {

namespace {

/// Nothing for the kinds that kill outright.
std::optional<float> multiplier_for(const Damage& damage, const Identity& victim,
                                    const Content& content) {
    const HealthDef& def = content.agent[victim.def].health;
    const float side = damage.source.team == victim.team ? content.match.friendly_fire.value : 1;
    switch (damage.type) {
        case DamageType::impact:
            return side * def.impact_multiplier *
                   (damage.zone == HitZone::head ? def.head_multiplier.value : 1);
        case DamageType::melee: return side * def.melee_multiplier;
        // These two take no side, whoever began them.
        case DamageType::fire: return def.fire_multiplier;
        case DamageType::blast: return def.blast_multiplier;
        case DamageType::script: return 1.0F;
        case DamageType::out_of_bounds:
        case DamageType::takedown:
        case DamageType::bleeding: break;
    }
    return std::nullopt;
}

void kill(Health& health, const Identity& victim, const Damage& blow, Events& events) {
    health = {};
    events.death.push_back({victim, blow.source, blow.type, blow.zone, blow.scoped});
    events.removal.push_back(victim.entity);
    const bool stylish = blow.type == DamageType::melee || blow.type == DamageType::takedown ||
                         (blow.scoped && blow.zone == HitZone::head);
    if (stylish && blow.source.seat != no_seat) {
        events.mark(CueKind::slow_motion, blow.source.entity, blow.point, victim.entity);
    }
}

void wound(Health& health, const Identity& victim, const Damage& blow, float harm, Events& events,
           const HealthDef& def) {
    health.until_regeneration = def.regeneration_pause.ticks + 1;
    events.wound.push_back(
        {blow.source, victim, std::min(harm, health.points), blow.type, blow.projectile});
    if (harm < health.points) {
        health.points -= harm;
    } else if (def.last_stand && health.points > 1) {
        health.points = 1;
        health.spared = true;
        events.mark(CueKind::last_stand, victim.entity, blow.point);
    } else if (def.bleed_out.ticks > 0) {
        health = {.bleeding = def.bleed_out.ticks,
                  .downed_by = blow.source,
                  .hardiness = health.hardiness};
        events.interruption.push_back(victim.entity);
        events.mark(CueKind::downed, victim.entity, blow.point, blow.source.entity);
    } else {
        kill(health, victim, blow, events);
    }
}

}  // namespace

void recover(Table<Health>& health, Events& events, const Table<Identity>& agents,
             const Content& content) {
    for (auto [id, own] : health) {
        own.spared = false;
        if (own.bleeding == 1) {
            events.damage.push_back(
                {.source = own.downed_by, .target = id, .type = DamageType::bleeding});
        } else if (own.downed()) {
            --own.bleeding;
        } else {
            count_down(own.until_regeneration);
            if (own.until_regeneration > 0) continue;
            const HealthDef& def = content.agent[agents.at(id).def].health;
            own.points = std::min<float>(
                own.points + def.regeneration * content.match.tick_seconds(), def.points);
        }
    }
}

void apply_damage(Table<Health>& health, Events& events, const Table<Identity>& agents,
                  const Content& content) {
    const HitEffects no_effects{};
    for (const Damage& damage : events.damage) {
        Health* target = health.find(damage.target);
        if (!target || (target->points <= 0 && !target->downed())) continue;
        const Identity& victim = agents.at(damage.target);
        const std::optional<float> multiplier = multiplier_for(damage, victim, content);
        if (!multiplier) {
            kill(*target, victim, damage, events);
            continue;
        }
        if (target->downed() || target->spared) continue;

        const HitEffects& effects = damage.effects ? *damage.effects : no_effects;
        if (effects.status && damage.share > 0)
            events.inflict(damage.target, *effects.status, content.status);
        const HealthDef& def = content.agent[victim.def].health;
        // Armour meets each of several merged blows by itself.
        const auto blows = static_cast<float>(damage.blows);
        const float harm = blows *
                           after_armour(damage.amount * damage.share / blows * *multiplier,
                                        effects.penetration, def, content.armour) /
                           target->hardiness;
        if (harm > 0) wound(*target, victim, damage, harm, events, def);
    }
}

}  // namespace sortie
