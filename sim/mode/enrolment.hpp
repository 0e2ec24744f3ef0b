#pragma once

#include "sim/mode/seats.hpp"

namespace sortie {

/// Gives the index of the record for whoever takes a seat by this command, and makes it if need be.
/// A player who comes back is known by their id or, if they have none, by their name.
std::uint16_t enrol(const Command& command, const Seats& seats, Roster& roster);

}  // namespace sortie
