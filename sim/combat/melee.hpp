#pragma once

#include "sim/combat/takedown.hpp"

namespace sortie {

/// Emits the damage of a swing that struck the agent under the attacker's crosshair.
void land_melee(Events& events, const Identity& attacker, Vec3 eye, const Intent& intent,
                const MeleeDef& melee);

/// Weakens the shots and blows that come at a raised guard from the front.
void absorb_blocked(Events& events, const Table<Guard>& guards, const Table<AimState>& aim_states,
                    const MeleeInputs& melee_inputs, const Content& content);

}  // namespace sortie
