#include "sim/agents/health.hpp"

#include "shared/core/tick.hpp"

namespace sortie {

namespace {

/// Nothing for the kinds that kill outright.
std::optional<float> multiplier_for(const Damage& damage, const Identity& victim,
                                    const Content& content) {
    const HealthDef& def = content.agent[victim.def].health;
    const float side =
        content.match.are_allied(damage.source, victim) ? content.match.friendly_fire.value : 1;
    switch (damage.type) {
        case DamageType::impact:
            return side * def.impact_multiplier *
                   (damage.zone == HitZone::head ? def.head_multiplier.value : 1);
        case DamageType::melee: return side * def.melee_multiplier;
        // These two take no side, whoever began them.
        case DamageType::fire: return def.fire_multiplier;
        case DamageType::blast: return def.blast_multiplier;
        case DamageType::script:
        case DamageType::area:
        case DamageType::status: return 1.0F;
        case DamageType::out_of_bounds:
        case DamageType::takedown:
        case DamageType::bleeding: break;
    }
    return std::nullopt;
}

void kill(Health& health, const Identity& victim, const Damage& blow, Events& events) {
    health = {};
    events.death.push_back(
        {victim, blow.source, blow.type, blow.zone, blow.scoped, blow.own_type()});
    events.removal.push_back(victim.entity);
    const bool stylish = blow.type == DamageType::melee || blow.type == DamageType::takedown ||
                         (blow.scoped && blow.zone == HitZone::head);
    if (stylish && blow.source.seat != no_seat) {
        events.mark(CueKind::slow_motion, blow.source.entity, blow.point, victim.entity);
    }
}

/// Gives the harm that is left for the health.
float absorb_in_shield(Health& health, const Identity& victim, const Damage& blow, float harm,
                       Events& events, const Content& content) {
    const MaybeId<DamageTypeDef> type = blow.own_type();
    const float multiplier = type ? content.damage_type[*type].shield_multiplier.value : 1;
    if (multiplier == 0) return harm;
    health.until_recharge = content.agent[victim.def].health.shield.regeneration_pause.ticks + 1;
    if (health.shield <= 0) return harm;
    if (harm * multiplier < health.shield) {
        health.shield -= harm * multiplier;
        return 0;
    }
    events.mark(CueKind::shield_broken, victim.entity, blow.point, blow.source.entity);
    return std::max(harm - std::exchange(health.shield, 0) / multiplier, 0.0F);
}

void wound(Health& health, const Identity& victim, const Damage& blow, float whole_harm,
           Events& events, const Content& content) {
    const HealthDef& def = content.agent[victim.def].health;
    const float shield = health.shield;
    const float harm = absorb_in_shield(health, victim, blow, whole_harm, events, content);
    health.until_regeneration = def.regeneration_pause.ticks + 1;
    events.wound.push_back({blow.source, victim,
                            shield - health.shield + std::min(harm, health.points), blow.type,
                            blow.projectile, blow.own_type()});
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

void heal(Health& health, const Identity& patient, const Damage& blow, const StatusSet& statuses,
          Events& events, const HealthDef& def) {
    const float share = blow.share * statuses.stat(Stat::healing);
    const float points = std::min(blow.effects->heal * share, health.full(def) - health.points);
    health.shield = std::min(health.shield + blow.effects->shield * share,
                             statuses.stat(Stat::shield, def.shield.points));
    if (points <= 0) return;
    health.points += points;
    events.healing.push_back({blow.source, patient, points});
}

/// Most agents are unhurt and have no status, so there is nothing to regenerate.
bool is_at_rest(const Health& health, const HealthDef& def, const StatusSet& statuses) {
    return statuses.given == nullptr && statuses.condition.imposed == 0 && health.bonus == 0 &&
           health.points == def.points && health.shield == def.shield.points &&
           health.until_regeneration == 0 && health.until_recharge == 0;
}

void regenerate(Health& health, const HealthDef& def, const StatusSet& statuses, float seconds) {
    // Health keeps its share as the full amount changes, so a bonus that comes and goes heals no
    // one.
    const float bonus =
        std::max(statuses.stat(Stat::health, def.points), std::min(def.points.value, 1.0F)) -
        def.points;
    if (bonus != health.bonus) {
        const float share = health.share(def);
        health.bonus = bonus;
        health.points = std::max(share * health.full(def), 0.001F);
    }
    count_down(health.until_regeneration);
    if (health.until_regeneration == 0)
        health.points =
            std::min(health.points + statuses.stat(Stat::regeneration, def.regeneration) * seconds,
                     health.full(def));
    count_down(health.until_recharge);
    const float recharge = health.until_recharge == 0 ? def.shield.regeneration * seconds : 0;
    health.shield =
        std::min(health.shield + recharge, statuses.stat(Stat::shield, def.shield.points));
}

float harm_after_armour(const Damage& damage, float multiplier, const HealthDef& def,
                        const StatusSet& statuses, const Content& content) {
    const MaybeId<DamageTypeDef> type = damage.own_type();
    if (type && content.damage_type[*type].ignores_armour)
        return damage.amount * damage.share * multiplier;
    const float gained = statuses.stat(Stat::armour, def.armour) - def.armour;
    const float penetration = (damage.effects ? damage.effects->penetration.value : 0) - gained;
    // Armour meets each of several merged blows by itself.
    const auto blows = static_cast<float>(damage.blows);
    return blows * after_armour(damage.amount * damage.share / blows * multiplier, penetration, def,
                                content.armour);
}

}  // namespace

void recover(Table<Health>& health, Events& events, const Table<Identity>& agents,
             const StatusTables& statuses) {
    const Content& content = statuses.content;
    for (auto [id, own] : health) {
        own.spared = false;
        if (own.bleeding == 1) {
            events.damage.push_back(
                {.source = own.downed_by, .target = id, .type = DamageType::bleeding});
        } else if (own.downed()) {
            --own.bleeding;
        } else {
            const HealthDef& def = content.agent[agents.at(id).def].health;
            const StatusSet set = statuses.of(id);
            if (!is_at_rest(own, def, set)) regenerate(own, def, set, content.match.tick_seconds());
        }
    }
}

void modify_damage(Events& events, const Table<Identity>& agents, const StatusTables& statuses) {
    constexpr float most_damage = 1e15F;
    for (Damage& damage : events.damage) {
        const MaybeId<DamageTypeDef> type = damage.own_type();
        float factor = statuses.of(damage.source.entity).stat(Stat::damage_dealt, 1, type) *
                       statuses.of(damage.target).stat(Stat::damage_taken, 1, type);
        if (const Identity* victim = type ? agents.find(damage.target) : nullptr) {
            for (const Resistance& resistance :
                 statuses.content.agent[victim->def].health.resistances) {
                if (resistance.damage_type.id == *type)
                    factor = std::min(factor * resistance.multiplier, most_damage);
            }
        }
        damage.amount = std::min(damage.amount * factor, most_damage);
    }
}

void apply_damage(Table<Health>& health, Events& events, const Table<Identity>& agents,
                  const StatusTables& statuses) {
    const Content& content = statuses.content;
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

        const HealthDef& def = content.agent[victim.def].health;
        const StatusSet own = statuses.of(damage.target);
        if (const HitEffects* effects = damage.share > 0 ? damage.effects : nullptr) {
            if (effects->status)
                events.inflict(damage.target, *effects->status, content.status, damage.source);
            if (effects->heal > 0 || effects->shield > 0)
                heal(*target, victim, damage, own, events, def);
        }
        const float harm =
            harm_after_armour(damage, *multiplier, def, own, content) / target->hardiness;
        if (harm > 0) wound(*target, victim, damage, harm, events, content);
    }
}

}  // namespace sortie
