#include "shared/net/transport/keys.hpp"

#include <optional>
#include <sstream>

#include "shared/core/error.hpp"
#include "shared/core/files.hpp"
#include "shared/core/text.hpp"
#include "shared/net/transport/sodium.hpp"

namespace sortie {
namespace {

constexpr std::size_t max_key_file_bytes = 4096;

using KeyBytes = std::array<std::uint8_t, 32>;

std::optional<KeyBytes> from_hex(std::string_view hex) {
    KeyBytes key{};
    const bool whole =
        hex.size() == 2 * key.size() && sodium_hex2bin(key.data(), key.size(), hex.data(),
                                                       hex.size(), nullptr, nullptr, nullptr) == 0;
    return whole ? std::optional{key} : std::nullopt;
}

/// The key on the line "`label` HEX".
KeyBytes read_key_line(const std::filesystem::path& file, std::string_view label) {
    std::istringstream words{decode_text(read_file(file, max_key_file_bytes))};
    for (std::string word, hex; words >> word >> hex;) {
        if (word != label) continue;
        if (const auto key = from_hex(hex)) return *key;
    }
    throw InputError{"{} holds no {} key; make a key file with 'sortie token key'", file.string(),
                     label};
}

}  // namespace

void secure_random(std::span<std::uint8_t> buffer) {
    start_sodium();
    randombytes_buf(buffer.data(), buffer.size());
}

Secret Secret::generate(const RandomBytes& random) {
    start_sodium();
    Secret secret;
    random(secret.bytes);
    return secret;
}

Secret::~Secret() {
    sodium_memzero(bytes.data(), bytes.size());
}

KeyPair KeyPair::from_seed(const Secret& seed) {
    return {SigningKey{seed}.public_key, seed};
}

KeyPair KeyPair::generate(const RandomBytes& random) {
    return from_seed(Secret::generate(random));
}

std::string key_file_text(const KeyPair& key) {
    return fmt::format("public {}\nsecret {}\n", to_hex(key.public_key), to_hex(key.seed.bytes));
}

KeyPair read_key_pair(const std::filesystem::path& file) {
    const KeyPair key = KeyPair::from_seed({read_key_line(file, "secret")});
    if (key.public_key == read_key_line(file, "public")) return key;
    throw InputError{"{} is damaged: its two keys do not match; restore it or make a new one",
                     file.string()};
}

PublicKey read_public_key(const std::string& hex_or_file) {
    start_sodium();
    const std::optional<KeyBytes> given = from_hex(hex_or_file);
    const PublicKey key = given ? *given : read_key_line(hex_or_file, "public");
    if (crypto_core_ed25519_is_valid_point(key.data()) == 1) return key;
    // What was given instead may be the secret, so it is not quoted.
    throw InputError{"{} is not a valid public key; use the 'public' line of the key file",
                     given ? "the key given" : "the key in " + hex_or_file};
}

}  // namespace sortie
