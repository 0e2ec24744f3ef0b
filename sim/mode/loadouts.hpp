#pragma once

#include <span>

#include "sim/mode/seats.hpp"

namespace sortie {

/// Gives the weapons that an agent of this kind starts with under the loadout.
std::span<const Ref<WeaponDef>> weapons_for(MaybeId<LoadoutDef> loadout, DefId<AgentDef> agent,
                                            const Content& content);

/// Passes a kit on to the seat's new agent, whose rows are as it was made. If the kit is of another
/// loadout, the agent keeps its own weapons, with the same share of health and of ammunition.
void pass_on_kit(const Kit& kit, Seat& seat, Health& health, Arsenal& arsenal,
                 const Content& content);

}  // namespace sortie
