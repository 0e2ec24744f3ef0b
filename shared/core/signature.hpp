#pragma once

#include <array>
#include <cstdint>

#include "shared/core/bytes.hpp"

namespace sortie {

// These are Ed25519 signatures.
using PublicKey = std::array<std::uint8_t, 32>;
using Signature = std::array<std::uint8_t, 64>;

/// `seed` is the secret half of a key pair.
Signature sign(ByteView message, const std::array<std::uint8_t, 32>& seed);
bool is_signed_by(const PublicKey& key, ByteView message, const Signature& signature);

}  // namespace sortie
