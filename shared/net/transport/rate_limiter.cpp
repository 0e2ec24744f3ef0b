#include "shared/net/transport/rate_limiter.hpp"

#include <algorithm>

#include "shared/net/transport/address.hpp"
#include "shared/net/transport/sodium.hpp"

namespace sortie {

RateLimiter::RateLimiter(RateLimit limit, std::size_t slots, const RandomBytes& random)
    : limit_(limit), hash_key_(Secret::generate(random)), paid_off_at_(slots) {}

bool RateLimiter::allows(Time now, const Address& source) const {
    const Time debt = std::max(paid_off_at_[slot_of(source)] - now, Time{});
    return debt + limit_.interval <= limit_.burst * limit_.interval;
}

void RateLimiter::charge(Time now, const Address& source) {
    Time& paid_off_at = paid_off_at_[slot_of(source)];
    paid_off_at = std::max(paid_off_at, now) + limit_.interval;
}

std::size_t RateLimiter::slot_of(const Address& source) const {
    std::array<std::uint8_t, crypto_shorthash_BYTES> hash{};
    crypto_shorthash(hash.data(), source.ip.data(), is_ipv4(source) ? 16 : 8,
                     hash_key_.bytes.data());
    return std::bit_cast<std::uint64_t>(hash) % paid_off_at_.size();
}

}  // namespace sortie
