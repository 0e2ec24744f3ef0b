#pragma once

#include "shared/core/bytes.hpp"
#include "shared/rules/agents/intent.hpp"

namespace sortie {

SORTIE_ENUM(CommandKind, input, join, autoplay, leave, kick, difficulty, message);

/// Everything that reaches a match from outside.
///
/// `join` gives the seat to a player and `autoplay` to the brain; either keeps the seat's agent.
/// `leave` empties the seat and removes its agent, as does an operator's `kick`.
struct Command {
    CommandKind kind = CommandKind::input;
    std::uint8_t seat = 0;
    Input input;  ///< Only CommandKind::input reads this.
    /// This is one more than the id of a difficulty, of a message, or of the loadout that a player
    /// or autoplay takes a seat with.
    std::uint16_t choice = 0;
    // These identify a player who joins, and are UTF-8.
    Bytes player_id;
    Bytes name;
    Bytes payload;  ///< These are the fields of a message.
};
SORTIE_FIELDS(Command, kind, seat, input, choice, player_id, name, payload);

}  // namespace sortie
