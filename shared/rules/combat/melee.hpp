#pragma once

#include "shared/rules/agents/damage.hpp"
#include "shared/rules/agents/intent.hpp"

namespace sortie {

struct MeleeDef {
    /// The damage of a swing that lands.
    Real<0, 1e9> damage = 30;
    /// What the swing does besides its damage.
    HitEffects effects;
    /// The time from the press until the swing can hit.
    Seconds<0, 10> wind_up = 0.15F;
    /// How long the swing can hit. It hits at most once.
    Seconds<0.01, 10> active = 0.15F;
    /// The time after the active window in which the agent cannot attack.
    Seconds<0, 60> recovery = 0.35F;
    /// The swing's reach as the active window opens, in metres from the eye.
    Real<0, 20> first_reach = 0.8F;
    /// The swing's reach as the active window closes, in metres from the eye.
    Real<0, 20> reach = 1.8F;
    /// A player's swing at a stunned or unaware enemy within this many metres is a takedown.
    Real<0, 20> takedown_range = 2.5F;
    /// How long a takedown takes to kill.
    Seconds<0.01, 10> takedown_time = 0.8F;

    Ticks duration() const { return wind_up.ticks + active.ticks + recovery.ticks; }
};
SORTIE_FIELDS(MeleeDef, damage, effects, wind_up, active, recovery, first_reach, reach,
              takedown_range, takedown_time);

struct Swing {
    Ticks age = 0;  ///< Zero between swings, and one in a swing's first tick.
    bool struck = false;
};
SORTIE_FIELDS(Swing, age, struck);

/// One tick of melee, which keeps the agent from firing. True if it strikes the agent under its
/// crosshair in this tick. `def` is null for an agent that has nothing to swing.
bool swing_weapon(Swing& swing, Intent& intent, const MeleeDef* def);

}  // namespace sortie
