#pragma once

// How a session begins and ends, in the words that both ends use.

#include <optional>
#include <string>

#include "shared/net/transport/token.hpp"

namespace sortie {

/// An id is random, never 0, and unique among a listener's sessions.
using SessionId = std::uint32_t;

/// The server's proof that a player held a seat. The transport only carries it.
using ReconnectKey = std::array<std::uint8_t, 16>;

inline constexpr std::size_t max_player_name_bytes = 64;
inline constexpr std::size_t max_password_bytes = 128;

/// Its texts are bounded, valid UTF-8 and free of control characters. Any may be empty.
struct JoinRequest {
    std::string name;
    bool spectator = false;
    std::string match;
    std::optional<ReconnectKey> ticket;  ///< This reconnect key takes a kept seat back.

    /// A listener that takes tokens sets this once it has checked one. It is never sent.
    /// If the token names a match, `match` is that one.
    std::optional<TokenClaims> claims;
    /// The player asks for this one of the pack's loadouts. A join with a token cannot ask.
    std::string loadout;
    /// A client that reconnects by itself sets this, and is then admitted only to the place that it
    /// had. The new session's rounds are numbered from here.
    std::uint32_t next_round = 0;
};

/// The numbers are on the wire, and keep their meaning in every release.
enum class Refusal : std::uint8_t {
    bad_request = 1,
    other_rules_version = 2,
    wrong_password = 3,
    bad_token = 4,
    expired_token = 5,
    token_in_use = 6,
    rate_limited = 7,
    full = 8,
    draining = 9,
    no_such_match = 10,
    banned = 11,
    no_such_loadout = 12,
    moved = 13,  ///< Another server has taken the match up.
};

enum class CloseReason : std::uint8_t {
    // These numbers are on the wire.
    left = 1,
    timed_out = 2,
    not_acknowledging = 3,
    too_slow = 4,  ///< Its reliable queue filled up.
    protocol_error = 5,
    kicked = 6,
    banned = 7,
    replaced = 8,  ///< Its player came back in another session.
    match_ended = 9,
    shutting_down = 10,
    handed_over = 11,  ///< The match goes on in another process.

    // Only a connector that never connected gives these.
    no_answer = 128,
    refused = 129,
    wrong_server_key = 130,
};

/// Returns the enumerator's name, for logs and metrics.
std::string_view label(Refusal refusal);
std::string_view label(CloseReason reason);

/// Returns one line for the player to read.
std::string_view describe(Refusal refusal);
std::string_view describe(CloseReason reason);

}  // namespace sortie
