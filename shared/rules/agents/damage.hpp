#pragma once

#include <optional>

#include "shared/core/vec3.hpp"
#include "shared/rules/agents/identity.hpp"
#include "shared/rules/maybe_id.hpp"

namespace sortie {

struct ProjectileDef;
struct StatusDef;

SORTIE_ENUM(DamageType, impact, fire, out_of_bounds, blast, melee, takedown, bleeding, script);
SORTIE_ENUM(HitZone, body, head, part, prop, hands);

/// What a blow does besides its damage.
struct HitEffects {
    Real<0, 1e9> penetration = 0;  ///< Armour that it ignores.
    Real<0, 1e6> knockback = 0;    ///< An impulse, in newton seconds.
    Real<0, 1e9> poise = 0;
    std::optional<Ref<StatusDef>> status;
};
SORTIE_FIELDS(HitEffects, penetration, knockback, poise, status);

/// Harm on its way to an agent or a prop, before any modifier.
struct Damage {
    Identity source;
    EntityId target;
    float amount = 0;
    DamageType type = DamageType::impact;
    HitZone zone = HitZone::body;
    Vec3 origin;  ///< It pushes away from here: where a shot was fired, or a blast's centre.
    Vec3 point;   ///< Where it landed.
    const HitEffects* effects = nullptr;  ///< In the content.
    float share = 1;                      ///< Of the amount and the effects, after falloff.
    bool scoped = false;
    MaybeId<ProjectileDef> projectile;
    std::uint32_t blows = 1;  ///< It stands for this many like blows, whose shares are summed.
};

/// The points that a blow took, after every modifier.
struct Wound {
    Identity source;
    Identity victim;
    float points = 0;
    DamageType type = DamageType::impact;
    MaybeId<ProjectileDef> projectile;
};

struct Death {
    Identity victim;
    Identity killer;
    DamageType cause = DamageType::impact;
    HitZone zone = HitZone::body;
    bool scoped = false;
};
SORTIE_FIELDS(Death, victim, killer, cause, zone, scoped);

}  // namespace sortie
