#pragma once

#include "shared/rules/agents/identity.hpp"
#include "shared/rules/mode/script_defs.hpp"

namespace sortie {

inline constexpr std::size_t max_client_payload_bytes = 512;
inline constexpr std::size_t max_server_payload_bytes = 4096;

/// One of the messages that a pack declares.
struct GameMessage {
    DefId<MessageDef> def;
    /// This is the client that sent it, or the one that it is for. no_seat means every client.
    std::uint8_t seat = no_seat;
    Bytes payload;
};
SORTIE_FIELDS(GameMessage, def, seat, payload);

/// Takes one value for each field of the layout. Throws InputError if one is not of its type, or if
/// a client's text has control characters, or if they are too long together.
Bytes encode_payload(const MessageDef& def, std::span<const ScriptValue> fields);

/// Gives nothing for bytes that encode_payload would not have made.
std::optional<std::vector<ScriptValue>> decode_payload(const MessageDef& def, ByteView payload);

}  // namespace sortie
