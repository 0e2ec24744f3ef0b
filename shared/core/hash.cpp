#include "shared/core/hash.hpp"

#include <new>

#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>
#ifdef SORTIE_XXH_DISPATCH
#include <xxh_x86dispatch.h>  // The same hash, with the widest vectors that this CPU has.
#endif

namespace sortie {
namespace {

XXH3_state_t* as_state(std::byte* storage) {
    return std::launder(reinterpret_cast<XXH3_state_t*>(storage));
}

}  // namespace

std::uint64_t hash_bytes(ByteView bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

Hasher::Hasher() {
    static_assert(sizeof(XXH3_state_t) <= sizeof state_ && alignof(XXH3_state_t) <= 64);
    auto* state = new (state_.data()) XXH3_state_t;
    XXH3_INITSTATE(state);
    XXH3_64bits_reset(state);
}

void Hasher::flush_with(const void* data, std::size_t size) {
    XXH3_64bits_update(as_state(state_.data()), pending_.data(), pending_size_);
    XXH3_64bits_update(as_state(state_.data()), data, size);
    pending_size_ = 0;
}

std::uint64_t Hasher::finish() {
    flush_with(pending_.data(), 0);
    return XXH3_64bits_digest(as_state(state_.data()));
}

}  // namespace sortie
