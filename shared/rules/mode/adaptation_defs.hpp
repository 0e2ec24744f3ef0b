#pragma once

#include <string>

#include "shared/content/definitions.hpp"
#include "shared/core/fields.hpp"

namespace sortie {

struct AdaptationRules {
    /// The time between samples of each player's performance.
    Seconds<0.01, 60> interval = 1;
    /// The weight of each new sample in the running means of damage dealt, damage taken and need.
    Real<0, 1> rate = 0.05F;
    /// The weight of each new sample in the running means of falls and of neglect.
    Real<0, 1> rare_rate = 0.01F;
    /// The damage in an interval that is too little to judge by. A higher value keeps the score
    /// nearer to 0.
    Real<0.01, 1e9> par = 10;
    /// In the score, a point of damage taken cancels this many dealt.
    Real<0, 1e6> hurt_weight = 3;
    /// In the score, being downed or killed cancels this many points of damage dealt.
    Real<0, 1e9> fall_weight = 500;
    /// How far a player's score moves the multiplier on the damage that they deal. At 0 the
    /// multiplier stays at 1.
    Real<0, 10> strength = 0;
    /// The lowest multiplier, for a player who is doing well.
    Real<0.01, 1> least = 0.75F;
    /// The highest multiplier, for a player who is doing badly.
    Real<1, 100> most = 1.5F;
    /// How strongly drops favour what players lack. At the greatest need, such an item's weight is
    /// multiplied by 1 plus this.
    Real<0, 1000> need_weight = 4;
};
SORTIE_FIELDS(AdaptationRules, interval, rate, rare_rate, par, hurt_weight, fall_weight, strength,
              least, most, need_weight);

SORTIE_ENUM(Mechanic, jump, dash, crouch, sprint, reload, switch_weapon, scope, light, lock_on,
            melee, block, use);

struct HintDef {
    /// The mechanic that the hint is about.
    Mechanic mechanic = Mechanic::dash;
    /// What the player is told.
    std::string text;
    /// The hint is sent when the player's neglect of the mechanic reaches this. Neglect is 0 after
    /// a use, and rises towards 1 in combat.
    Real<0.01, 0.99> neglect = 0.5F;
};
SORTIE_FIELDS(HintDef, mechanic, text, neglect);

struct Hint {
    DefId<HintDef> def;
    std::uint8_t seat = 0;
};
SORTIE_FIELDS(Hint, def, seat);

}  // namespace sortie
