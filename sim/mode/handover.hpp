#pragma once

// Players come and go, and what they leave behind is handed to whoever comes next.

#include <span>

#include "sim/world.hpp"

namespace sortie {

/// Carries out the commands that change who holds a seat. A player who joins takes up what they
/// left, in whichever seat that was. One who is not known takes up the worst that anyone left, so
/// that a new name gains nothing.
void change_seats(World& world, Events& events, std::span<const Command> commands,
                  const Content& content);

/// Keeps each living agent that this tick removes because its player left or changed loadout.
void park_agents(World& world, const Content& content);

/// Gives a seat's new agent the state of its parked one, or else its kit.
void take_up_seat(World& world, Seat& seat, const Content& content);

}  // namespace sortie
