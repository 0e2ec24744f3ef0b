#include "shared/net/transport/noise.hpp"

#include <utility>

#include "shared/net/transport/sodium.hpp"
#include "shared/net/transport/wire.hpp"

namespace sortie {
namespace {

constexpr std::string_view protocol_name = "Noise_NX_25519_ChaChaPoly_SHA256";
constexpr std::string_view prologue = "sortie handshake";

std::array<std::uint8_t, 12> cipher_nonce(std::uint64_t nonce) {
    std::array<std::uint8_t, 12> bytes{};
    std::ranges::copy(std::bit_cast<std::array<std::uint8_t, 8>>(nonce), bytes.begin() + 4);
    return bytes;
}

Secret hmac(const Secret& key, std::initializer_list<ByteView> parts) {
    crypto_auth_hmacsha256_state state;
    crypto_auth_hmacsha256_init(&state, key.bytes.data(), key.bytes.size());
    for (const ByteView part : parts) {
        crypto_auth_hmacsha256_update(&state, part.data(), part.size());
    }
    Secret result;
    crypto_auth_hmacsha256_final(&state, result.bytes.data());
    return result;
}

std::pair<Secret, Secret> hkdf(const Secret& chaining_key, ByteView material) {
    const Secret key = hmac(chaining_key, {material});
    const Secret first = hmac(key, {as_bytes("\x01")});
    return {first, hmac(key, {first.bytes, as_bytes("\x02")})};
}

/// Noise's SymmetricState. In NX each key encrypts one message, so the nonce is always 0.
class Transcript {
public:
    /// Makes the state as it stands after the first message.
    explicit Transcript(const PublicKey& client) {
        static_assert(protocol_name.size() == sizeof hash_, "so it is neither padded nor hashed");
        std::ranges::copy(as_bytes(protocol_name), hash_.begin());
        chaining_key_.bytes = hash_;
        mix_hash(as_bytes(prologue));
        mix_hash(client);
        mix_hash({});  // The payload is empty.
    }

    void mix_hash(ByteView data) {
        const Bytes input = WireWriter{}.bytes(hash_).bytes(data).take();
        crypto_hash_sha256(hash_.data(), input.data(), input.size());
    }

    bool mix_exchange(const ExchangeKey& ours, const PublicKey& theirs) {
        Secret shared;
        if (crypto_scalarmult(shared.bytes.data(), ours.secret.bytes.data(), theirs.data()) != 0) {
            return false;
        }
        std::tie(chaining_key_, key_) = hkdf(chaining_key_, shared.bytes);
        return true;
    }

    Bytes encrypt_and_hash(ByteView plaintext) {
        Bytes ciphertext = encrypt(key_, 0, hash_, plaintext);
        mix_hash(ciphertext);
        return ciphertext;
    }

    std::optional<Bytes> decrypt_and_hash(ByteView ciphertext) {
        std::optional<Bytes> plaintext = decrypt(key_, 0, hash_, ciphertext);
        mix_hash(ciphertext);
        return plaintext;
    }

    /// The key that the client sends with, then the server's.
    std::pair<Secret, Secret> split() const { return hkdf(chaining_key_, {}); }

private:
    std::array<std::uint8_t, crypto_hash_sha256_BYTES> hash_{};
    Secret chaining_key_;
    Secret key_;
};

ExchangeKey with_public_key(const Secret& secret) {
    ExchangeKey key{.secret = secret};
    crypto_scalarmult_base(key.public_key.data(), secret.bytes.data());
    return key;
}

}  // namespace

Bytes encrypt(const Secret& key, std::uint64_t nonce, ByteView associated, ByteView plaintext) {
    Bytes ciphertext(plaintext.size() + tag_bytes);
    crypto_aead_chacha20poly1305_ietf_encrypt(
        ciphertext.data(), nullptr, plaintext.data(), plaintext.size(), associated.data(),
        associated.size(), nullptr, cipher_nonce(nonce).data(), key.bytes.data());
    return ciphertext;
}

std::optional<Bytes> decrypt(const Secret& key, std::uint64_t nonce, ByteView associated,
                             ByteView ciphertext) {
    if (ciphertext.size() < tag_bytes) return {};
    Bytes plaintext(ciphertext.size() - tag_bytes);
    const int failed = crypto_aead_chacha20poly1305_ietf_decrypt(
        plaintext.data(), nullptr, nullptr, ciphertext.data(), ciphertext.size(), associated.data(),
        associated.size(), cipher_nonce(nonce).data(), key.bytes.data());
    if (failed != 0) return {};
    return plaintext;
}

ExchangeKey ExchangeKey::generate(const RandomBytes& random) {
    return with_public_key(Secret::generate(random));
}

ExchangeKey ExchangeKey::from(const KeyPair& long_term) {
    Secret secret;
    crypto_sign_ed25519_sk_to_curve25519(secret.bytes.data(),
                                         SigningKey{long_term.seed}.secret.data());
    return with_public_key(secret);
}

std::optional<PublicKey> exchange_form(const PublicKey& long_term) {
    start_sodium();
    PublicKey key{};
    if (crypto_sign_ed25519_pk_to_curve25519(key.data(), long_term.data()) != 0) return {};
    return key;
}

std::optional<NoiseResponse> noise_respond(const PublicKey& client, const ExchangeKey& ephemeral,
                                           const ExchangeKey& long_term, ByteView payload) {
    Transcript transcript{client};
    WireWriter message;

    message.bytes(ephemeral.public_key);
    transcript.mix_hash(ephemeral.public_key);
    if (!transcript.mix_exchange(ephemeral, client)) return {};
    message.bytes(transcript.encrypt_and_hash(long_term.public_key));
    if (!transcript.mix_exchange(long_term, client)) return {};
    message.bytes(transcript.encrypt_and_hash(payload));

    const auto [from_client, from_server] = transcript.split();
    return NoiseResponse{message.take(), {.sending = from_server, .receiving = from_client}};
}

std::optional<NoiseOutcome> noise_finish(const ExchangeKey& ephemeral, ByteView message) {
    constexpr std::size_t key_bytes = sizeof(PublicKey);
    Transcript transcript{ephemeral.public_key};
    WireReader in{message};

    const PublicKey server_ephemeral = in.array<key_bytes>();
    transcript.mix_hash(server_ephemeral);
    if (!transcript.mix_exchange(ephemeral, server_ephemeral)) return {};
    const auto revealed = transcript.decrypt_and_hash(in.bytes(key_bytes + tag_bytes));
    if (!revealed) return {};
    const PublicKey server_key = WireReader{*revealed}.array<key_bytes>();
    if (!transcript.mix_exchange(ephemeral, server_key)) return {};
    const auto payload = transcript.decrypt_and_hash(in.rest());
    if (!payload) return {};

    const auto [from_client, from_server] = transcript.split();
    return NoiseOutcome{server_key, *payload, {.sending = from_client, .receiving = from_server}};
}

}  // namespace sortie
