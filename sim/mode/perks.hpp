#pragma once

#include "sim/world.hpp"

// A perk is a status that lasts for the run. It belongs to a player, and each of their agents has
// it.

namespace sortie {

/// Notes the perks of each player who has an agent.
void note_perks(World& world, const Content& content);

/// Gives a player's new agent their perks, in place of any that it took over from another.
void restore_perks(World& world, EntityId agent, const Content& content);

}  // namespace sortie
