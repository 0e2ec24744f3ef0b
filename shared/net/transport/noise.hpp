#pragma once

// Noise_NX_25519_ChaChaPoly_SHA256, of the Noise Protocol Framework:
//
//     -> e
//     <- e, ee, s, es
//
// The first message has no payload, so it is just the client's ephemeral public key.

#include <optional>

#include "shared/net/transport/keys.hpp"

namespace sortie {

inline constexpr std::size_t tag_bytes = 16;

/// Noise's ENCRYPT. A nonce must never be used for two different messages under one key.
Bytes encrypt(const Secret& key, std::uint64_t nonce, ByteView associated, ByteView plaintext);
std::optional<Bytes> decrypt(const Secret& key, std::uint64_t nonce, ByteView associated,
                             ByteView ciphertext);

/// An X25519 key pair.
struct ExchangeKey {
    PublicKey public_key{};
    Secret secret;

    static ExchangeKey generate(const RandomBytes& random);
    static ExchangeKey from(const KeyPair& long_term);
};

/// The X25519 form of a KeyPair's public key, if it is a valid one.
std::optional<PublicKey> exchange_form(const PublicKey& long_term);

struct SessionKeys {
    Secret sending;
    Secret receiving;
};

struct NoiseResponse {
    Bytes message;
    SessionKeys keys;
};

/// Runs the server's half. Returns nothing if the client's key would give no secrecy.
std::optional<NoiseResponse> noise_respond(const PublicKey& client, const ExchangeKey& ephemeral,
                                           const ExchangeKey& long_term, ByteView payload);

struct NoiseOutcome {
    PublicKey server_key{};
    Bytes payload;
    SessionKeys keys;
};

/// Runs the client's half. Returns nothing if the message is not an answer to `ephemeral`.
std::optional<NoiseOutcome> noise_finish(const ExchangeKey& ephemeral, ByteView message);

}  // namespace sortie
