#pragma once

#include <string>

#include "shared/content/definitions.hpp"
#include "shared/core/fields.hpp"

namespace sortie {

struct AdaptationRules {
    Seconds<0.01, 60> interval = 1;
    Real<0, 1> rate = 0.05F;
    Real<0, 1> rare_rate = 0.01F;  ///< For falls, and for neglect.
    Real<0.01, 1e9> par = 10;      ///< Damage in an interval that is too little to judge by.
    Real<0, 1e6> hurt_weight = 3;  ///< A point taken counts as this many dealt.
    Real<0, 1e9> fall_weight = 500;
    Real<0, 10> strength = 0;  ///< How far the score moves the multiplier. Zero leaves it at 1.
    Real<0.01, 1> least = 0.75F;
    Real<1, 100> most = 1.5F;
    Real<0, 1000> need_weight = 4;  ///< Added to a drop's odds, for a player in utter need.
};
SORTIE_FIELDS(AdaptationRules, interval, rate, rare_rate, par, hurt_weight, fall_weight, strength,
              least, most, need_weight);

SORTIE_ENUM(Mechanic, jump, dash, crouch, sprint, reload, switch_weapon, scope, light, lock_on,
            melee, block, use);

struct HintDef {
    Mechanic mechanic = Mechanic::dash;
    std::string text;
    Real<0.01, 0.99> neglect = 0.5F;  ///< From 0, just used, towards 1.
};
SORTIE_FIELDS(HintDef, mechanic, text, neglect);

struct Hint {
    DefId<HintDef> def;
    std::uint8_t seat = 0;
};
SORTIE_FIELDS(Hint, def, seat);

}  // namespace sortie
