#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <string>

#include "shared/core/bytes.hpp"
#include "shared/core/signature.hpp"

namespace sortie {

/// Fills a buffer with random bytes. Only tests use any source but secure_random.
using RandomBytes = std::function<void(std::span<std::uint8_t>)>;
void secure_random(std::span<std::uint8_t> buffer);

/// Thirty-two bytes that are wiped when they go, and that no formatter accepts.
struct Secret {
    std::array<std::uint8_t, 32> bytes{};

    static Secret generate(const RandomBytes& random);
    ~Secret();
};

/// An Ed25519 key pair: a server's long-term key, or the key that a backend signs tokens with.
struct KeyPair {
    PublicKey public_key{};
    Secret seed;

    static KeyPair from_seed(const Secret& seed);
    static KeyPair generate(const RandomBytes& random = secure_random);
};

/// The contents of a key file, secret included.
std::string key_file_text(const KeyPair& key);

// These throw an InputError, which never quotes the file.

KeyPair read_key_pair(const std::filesystem::path& file);

/// Reads 64 hex digits, or else the key file of that name, which need not hold the secret.
PublicKey read_public_key(const std::string& hex_or_file);

}  // namespace sortie
