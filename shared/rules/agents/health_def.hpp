#pragma once

#include <optional>

#include "shared/content/definitions.hpp"

namespace sortie {

struct ItemDef;
struct LootDef;

struct DamageTypeDef;

/// Points that go before health does.
struct ShieldDef {
    /// Its full shield. At 0 it has none.
    Real<0, 1e9> points = 0;
    /// The shield that it regains each second.
    Real<0, 1e9> regeneration = 20;
    /// How long it must go unhurt before its shield recharges.
    Seconds<0, 600> regeneration_pause = 3;
};
SORTIE_FIELDS(ShieldDef, points, regeneration, regeneration_pause);

struct Resistance {
    /// The damage type that it resists, or is weak to.
    Ref<DamageTypeDef> damage_type;
    /// Multiplies the damage that it takes of that type.
    Real<0, 100> multiplier = 1;
};
SORTIE_FIELDS(Resistance, damage_type, multiplier);

struct HealthDef {
    /// Its full health.
    Real<0.01, 1e9> points = 100;
    /// The share of its height, from the top, that counts as its head.
    Real<0, 1> head_share = 0.17F;
    /// Multiplies impact damage to its head.
    Real<0, 100> head_multiplier = 2;
    /// Multiplies the damage that it takes from shots and flying props.
    Real<0, 100> impact_multiplier = 1;
    /// Multiplies the damage that it takes from fires.
    Real<0, 100> fire_multiplier = 1;
    /// Multiplies the damage that it takes from blasts.
    Real<0, 100> blast_multiplier = 1;
    /// Multiplies the damage that it takes from swings, strikes and charges.
    Real<0, 100> melee_multiplier = 1;

    /// Reduces damage by a share. At level 1, armour equal to `[armour] base` halves it.
    Real<0, 1e9> armour = 0;
    /// The higher its level, the more armour it needs for the same protection.
    Whole<1, 10'000> level = 1;
    /// The points that are taken off each blow, after armour.
    Real<0, 1e9> flat_reduction = 0;

    /// The health that it regains each second.
    Real<0, 1e9> regeneration = 0;
    /// How long it must go unhurt before its health regenerates.
    Seconds<0, 600> regeneration_pause = 4;
    /// Whether a blow that would kill it leaves 1 point instead, if it had more than 1.
    bool last_stand = false;
    /// How long it lies downed, waiting to be revived, before it dies. At 0 it dies at once.
    Seconds<0, 600> bleed_out = 0;
    /// How long an ally must hold `use` to revive it.
    Seconds<0.01, 60> revive_time = 2;
    /// The share of its `points` that it has when it is revived.
    Real<0.01, 1> revive_share = 0.5F;
    /// Points that take damage before its health does, and then recharge.
    ShieldDef shield;
    /// Multipliers on the pack's own damage types.
    std::vector<Resistance> resistances;
};
SORTIE_FIELDS(HealthDef, points, head_share, head_multiplier, impact_multiplier, fire_multiplier,
              blast_multiplier, melee_multiplier, armour, level, flat_reduction, regeneration,
              regeneration_pause, last_stand, bleed_out, revive_time, revive_share, shield,
              resistances);

struct PoiseDef {
    /// A blow with more `poise` than this interrupts it. Weaker blows do not count towards a stun.
    Real<0, 1e9> toughness = 10;
    /// How long it cannot fire after an interruption.
    Seconds<0, 10> stagger = 0.3F;
    /// It is stunned when the poise of the blows that interrupted it adds up to this.
    Real<0.01, 1e9> stunned_at = 60;
    /// How much that sum of poise falls each second.
    Real<0, 1e9> recovery = 15;
    /// How long a stun from poise lasts.
    Seconds<0.01, 60> stun = 2;
};
SORTIE_FIELDS(PoiseDef, toughness, stagger, stunned_at, recovery, stun);

struct DeathDef {
    /// How long it goes on firing an automatic weapon after it dies.
    Seconds<0, 10> grip = 1;
    /// The time from its death until its weapons and items drop.
    Seconds<0, 10> drop_delay = 0.3F;
    /// An item that a killing headshot knocks off.
    std::optional<Ref<ItemDef>> helmet;
    /// A loot table that is drawn as it dies, with odds that favour what the players need.
    std::optional<Ref<LootDef>> loot;
};
SORTIE_FIELDS(DeathDef, grip, drop_delay, helmet, loot);

struct ArmourRules {
    /// The armour that halves damage to an agent of level 1.
    Real<0.01, 1e9> base = 100;
    /// How much more armour it takes to halve damage, for each level above 1.
    Real<0, 1e9> per_level = 20;
    /// The share of a blow that `flat_reduction` always leaves.
    Real<0.001, 1> least_share = 0.05F;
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
