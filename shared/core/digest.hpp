#pragma once

#include <array>
#include <initializer_list>

#include "shared/core/bytes.hpp"

namespace sortie {

/// BLAKE2b-256: a name for some bytes that no one can forge.
using Digest = std::array<std::uint8_t, 32>;

/// Gives the digest of the parts joined end to end.
Digest digest_of(std::initializer_list<ByteView> parts);

/// Compares a guess with a secret. The time that it takes does not tell how much of it is right.
bool secrets_match(ByteView guess, ByteView secret);

}  // namespace sortie
