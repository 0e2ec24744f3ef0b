#pragma once

#include "shared/rules/agents/identity.hpp"

namespace sortie {

SORTIE_ENUM(DamageType, impact, fire, out_of_bounds);
SORTIE_ENUM(HitZone, body, head);

struct HealthDef {
    Real<0.01, 1e9> points = 100;
    Real<0, 1> head_share = 0.17F;  ///< The share of the height, from the top, that is the head.
    Real<0, 100> head_multiplier = 2;
    Real<0, 100> impact_multiplier = 1;
    Real<0, 100> fire_multiplier = 1;
};
SORTIE_FIELDS(HealthDef, points, head_share, head_multiplier, impact_multiplier, fire_multiplier);

/// Harm on its way to an agent, before any modifier.
struct Damage {
    Identity source;
    EntityId target;
    float amount = 0;
    DamageType type = DamageType::impact;
    HitZone zone = HitZone::body;
};
SORTIE_FIELDS(Damage, source, target, amount, type, zone);

struct Death {
    Identity victim;
    Identity killer;
    DamageType cause = DamageType::impact;
};
SORTIE_FIELDS(Death, victim, killer, cause);

}  // namespace sortie
