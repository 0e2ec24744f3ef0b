#pragma once

#include <optional>

#include "shared/core/vec3.hpp"
#include "shared/rules/agents/identity.hpp"
#include "shared/rules/maybe_id.hpp"

namespace sortie {

struct ProjectileDef;
struct StatusDef;

/// How harm was done.
SORTIE_ENUM(DamageType, impact, fire, out_of_bounds, blast, melee, takedown, bleeding, script, area,
            status);

/// A kind of harm of the pack's own, such as acid, however it is done.
struct DamageTypeDef {
    /// Multiplies this damage against a shield. At 0 it passes through the shield.
    Real<0, 100> shield_multiplier = 1;
    /// Whether this damage ignores `armour` and `flat_reduction`.
    bool ignores_armour = false;
};
SORTIE_FIELDS(DamageTypeDef, shield_multiplier, ignores_armour);
SORTIE_ENUM(HitZone, body, head, part, prop, hands);

/// What a blow does besides its damage.
struct HitEffects {
    /// The points of the target's armour that the blow ignores.
    Real<0, 1e9> penetration = 0;
    /// The impulse that pushes the target, in newton seconds.
    Real<0, 1e6> knockback = 0;
    /// The blow interrupts a target whose `toughness` is less than this, and counts towards
    /// stunning it.
    Real<0, 1e9> poise = 0;
    /// A status that the target is given.
    std::optional<Ref<StatusDef>> status;
    /// The pack's own type of the damage, for resistances, shields and modifiers.
    std::optional<Ref<DamageTypeDef>> damage_type;
    /// The health that the target regains, unless it is downed.
    Real<0, 1e9> heal = 0;
    /// The shield that the target regains, unless it is downed.
    Real<0, 1e9> shield = 0;
};
SORTIE_FIELDS(HitEffects, penetration, knockback, poise, status, damage_type, heal, shield);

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

    MaybeId<DamageTypeDef> own_type() const {
        return effects && effects->damage_type ? MaybeId<DamageTypeDef>::of(*effects->damage_type)
                                               : MaybeId<DamageTypeDef>{};
    }
};

/// The points that a blow took, after every modifier.
struct Wound {
    Identity source;
    Identity victim;
    float points = 0;
    DamageType type = DamageType::impact;
    MaybeId<ProjectileDef> projectile;
    MaybeId<DamageTypeDef> own_type;
};

/// The points of health that were given back.
struct Healing {
    Identity source;
    Identity patient;
    float points = 0;
};

struct Death {
    Identity victim;
    Identity killer;
    DamageType cause = DamageType::impact;
    HitZone zone = HitZone::body;
    bool scoped = false;
    MaybeId<DamageTypeDef> own_type;
};
SORTIE_FIELDS(Death, victim, killer, cause, zone, scoped, own_type);

}  // namespace sortie
