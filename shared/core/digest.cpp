#include "shared/core/digest.hpp"

#include <stdexcept>

#include <sodium.h>

namespace sortie {

Digest digest_of(std::initializer_list<ByteView> parts) {
    static const bool ready = sodium_init() >= 0;
    if (!ready) throw std::runtime_error("libsodium cannot start");
    Digest digest{};
    crypto_generichash_state state;
    crypto_generichash_init(&state, nullptr, 0, digest.size());
    for (const ByteView part : parts) crypto_generichash_update(&state, part.data(), part.size());
    crypto_generichash_final(&state, digest.data(), digest.size());
    return digest;
}

bool secrets_match(ByteView guess, ByteView secret) {
    // Comparing digests hides the secret's length, since all digests are the same size.
    return crypto_verify_32(digest_of({guess}).data(), digest_of({secret}).data()) == 0;
}

}  // namespace sortie
