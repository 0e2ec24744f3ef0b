#include "sim/damage/health.hpp"

namespace sortie {
namespace {

float harm_of(const Damage& damage, const Identity& victim, const Content& content) {
    const HealthDef& def = content.agent[victim.def].health;
    switch (damage.type) {
        case DamageType::impact:
            return damage.amount * damage.share * def.impact_multiplier *
                   (damage.zone == HitZone::head ? def.head_multiplier.value : 1) *
                   (damage.source.team == victim.team ? content.match.friendly_fire.value : 1);
        case DamageType::fire:  // It takes no side, whoever lit it.
            return damage.amount * def.fire_multiplier;
        case DamageType::out_of_bounds: break;
        default: return damage.amount * damage.share;
    }
    return def.points;
}

}  // namespace

void apply_damage(Table<Health>& health, Events& events, const Table<Identity>& agents,
                  const Content& content) {
    for (const Damage& damage : events.damage) {
        Health* target = health.find(damage.target);
        if (!target || target->points <= 0) continue;
        const Identity& victim = agents.at(damage.target);
        target->points -= harm_of(damage, victim, content);
        if (target->points > 0) continue;
        events.death.push_back({victim, damage.source, damage.type});
        events.removal.push_back(damage.target);
    }
}

}  // namespace sortie
