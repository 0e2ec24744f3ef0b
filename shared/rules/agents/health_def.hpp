#pragma once

#include <optional>

#include "shared/content/definitions.hpp"

namespace sortie {

struct ItemDef;
struct LootDef;

struct DamageTypeDef;

/// Points that go before health does.
struct ShieldDef {
    Real<0, 1e9> points = 0;
    Real<0, 1e9> regeneration = 20;  ///< Points a second.
    Seconds<0, 600> regeneration_pause = 3;
};
SORTIE_FIELDS(ShieldDef, points, regeneration, regeneration_pause);

struct Resistance {
    Ref<DamageTypeDef> damage_type;
    Real<0, 100> multiplier = 1;
};
SORTIE_FIELDS(Resistance, damage_type, multiplier);

struct HealthDef {
    Real<0.01, 1e9> points = 100;
    Real<0, 1> head_share = 0.17F;  ///< The share of the height, from the top, that is the head.
    Real<0, 100> head_multiplier = 2;
    Real<0, 100> impact_multiplier = 1;
    Real<0, 100> fire_multiplier = 1;
    Real<0, 100> blast_multiplier = 1;
    Real<0, 100> melee_multiplier = 1;

    Real<0, 1e9> armour = 0;
    Whole<1, 10'000> level = 1;
    Real<0, 1e9> flat_reduction = 0;

    Real<0, 1e9> regeneration = 0;  ///< Points a second.
    Seconds<0, 600> regeneration_pause = 4;
    bool last_stand = false;
    Seconds<0, 600> bleed_out = 0;  ///< Zero dies without being downed.
    Seconds<0.01, 60> revive_time = 2;
    Real<0.01, 1> revive_share = 0.5F;
    ShieldDef shield;
    std::vector<Resistance> resistances;
};
SORTIE_FIELDS(HealthDef, points, head_share, head_multiplier, impact_multiplier, fire_multiplier,
              blast_multiplier, melee_multiplier, armour, level, flat_reduction, regeneration,
              regeneration_pause, last_stand, bleed_out, revive_time, revive_share, shield,
              resistances);

struct PoiseDef {
    Real<0, 1e9> toughness = 10;  ///< A blow with more poise than this interrupts.
    Seconds<0, 10> stagger = 0.3F;
    Real<0.01, 1e9> stunned_at = 60;
    Real<0, 1e9> recovery = 15;  ///< Each second.
    Seconds<0.01, 60> stun = 2;
};
SORTIE_FIELDS(PoiseDef, toughness, stagger, stunned_at, recovery, stun);

struct DeathDef {
    Seconds<0, 10> grip = 1;  ///< How long the dead hold an automatic weapon's trigger.
    Seconds<0, 10> drop_delay = 0.3F;
    std::optional<Ref<ItemDef>> helmet;
    std::optional<Ref<LootDef>>
        loot;  ///< Drawn as it dies, with odds that follow the players' needs.
};
SORTIE_FIELDS(DeathDef, grip, drop_delay, helmet, loot);

struct ArmourRules {
    Real<0.01, 1e9> base = 100;  ///< The armour that halves damage at level 1.
    Real<0, 1e9> per_level = 20;
    Real<0.001, 1> least_share = 0.05F;  ///< What flat reduction always leaves.
};
SORTIE_FIELDS(ArmourRules, base, per_level, least_share);

inline float after_armour(float amount, float penetration, const HealthDef& target,
                          const ArmourRules& rules) {
    const float halving = rules.base + rules.per_level * static_cast<float>(target.level - 1);
    const float scaled =
        amount * (halving / (halving + std::max(target.armour - penetration, 0.0F)));
    return std::max(scaled - target.flat_reduction, scaled * rules.least_share);
}

}  // namespace sortie
