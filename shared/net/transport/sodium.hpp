#pragma once

#include <stdexcept>

#include <sodium.h>

#include "shared/net/transport/keys.hpp"

namespace sortie {

/// Every way into libsodium passes here first, so that a program has nothing to set up.
inline void start_sodium() {
    static const bool started = sodium_init() >= 0;
    if (!started) throw std::runtime_error{"libsodium could not start"};
}

/// A seed in the longer form that libsodium signs with.
struct SigningKey {
    PublicKey public_key{};
    std::array<std::uint8_t, crypto_sign_SECRETKEYBYTES> secret{};

    explicit SigningKey(const Secret& seed) {
        start_sodium();
        crypto_sign_seed_keypair(public_key.data(), secret.data(), seed.bytes.data());
    }
    ~SigningKey() { sodium_memzero(secret.data(), secret.size()); }
};

}  // namespace sortie
