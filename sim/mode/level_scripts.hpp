#pragma once

#include "shared/nav/nav_query.hpp"
#include "sim/events.hpp"
#include "sim/stage.hpp"
#include "sim/world.hpp"

namespace sortie {

/// Sets off each of the level's scripts whose event has happened, and runs those that are due.
/// Its actions reach into many mechanics, so it sees the whole world.
void run_level_scripts(World& world, Events& events, const NavQuery& nav, const Stage& stage);

/// Ends the narration if its time is up, its player says so or combat begins. Until then that
/// player can do nothing.
void hold_narration(Narrator& narrator, Table<Condition>& conditions, const Seats& seats,
                    const CombatState& combat, const Content& content, Tick now);

}  // namespace sortie
