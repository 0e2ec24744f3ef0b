#pragma once

// Join tokens: what a studio's backend signs to let one player in.

#include <optional>
#include <string>

#include "shared/net/transport/keys.hpp"

namespace sortie {

inline constexpr std::size_t max_player_id_bytes = 64;
inline constexpr std::size_t max_match_name_bytes = 64;
inline constexpr std::size_t max_loadout_bytes = 255;
inline constexpr std::size_t max_token_bytes = 612;

/// Seconds since 1970, by the system's clock.
std::int64_t unix_time();

struct TokenClaims {
    std::string player_id;
    std::string match;         ///< If this is empty, the token serves for any match.
    std::string loadout;       ///< If this is empty, the player gets the game's usual one.
    std::int64_t expires = 0;  ///< The Unix time from which the token is refused.

    friend bool operator==(const TokenClaims&, const TokenClaims&) = default;
};

/// Throws InputError if a claim is too long or is not plain text.
std::string issue_token(const TokenClaims& claims, const KeyPair& signer);

struct Token {
    TokenClaims claims;  ///< Do not believe these until signed_by says so.
    std::array<std::uint8_t, 64> signature{};

    /// Returns nothing if the text does not have the form of a token.
    static std::optional<Token> parse(std::string_view text);
    bool signed_by(const PublicKey& signer) const;
};

}  // namespace sortie
