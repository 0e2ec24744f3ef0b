#pragma once

#include "shared/rules/agents/intent.hpp"

namespace sortie {

SORTIE_ENUM(CommandKind, input, join, autoplay, leave);

/// Everything that reaches a match from outside.
///
/// `join` gives the seat to a player and `autoplay` to the brain; either keeps the seat's agent.
/// `leave` empties the seat and removes its agent.
struct Command {
    CommandKind kind = CommandKind::input;
    std::uint8_t seat = 0;
    Input input;  ///< For CommandKind::input.
};
SORTIE_FIELDS(Command, kind, seat, input);

}  // namespace sortie
