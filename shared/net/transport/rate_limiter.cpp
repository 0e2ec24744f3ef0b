#include "shared/net/transport/rate_limiter.hpp"

#include <algorithm>

#include "shared/net/transport/address.hpp"
#include "shared/net/transport/sodium.hpp"

namespace sortie {

bool Allowance::allows(Time now, const RateLimit& limit) const {
    const Time debt = std::max(paid_off_at_ - now, Time{});
    return debt + limit.interval <= limit.burst * limit.interval;
}

void Allowance::charge(Time now, const RateLimit& limit) {
    paid_off_at_ = std::max(paid_off_at_, now) + limit.interval;
}

RateLimiter::RateLimiter(RateLimit limit, std::size_t slots, const RandomBytes& random)
    : limit_(limit), hash_key_(Secret::generate(random)), allowances_(slots) {}

bool RateLimiter::allows(Time now, const Address& source) const {
    return allowances_[slot_of(source)].allows(now, limit_);
}

void RateLimiter::charge(Time now, const Address& source) {
    allowances_[slot_of(source)].charge(now, limit_);
}

std::size_t RateLimiter::slot_of(const Address& source) const {
    std::array<std::uint8_t, crypto_shorthash_BYTES> hash{};
    crypto_shorthash(hash.data(), source.ip.data(), is_ipv4(source) ? 16 : 8,
                     hash_key_.bytes.data());
    return std::bit_cast<std::uint64_t>(hash) % allowances_.size();
}

}  // namespace sortie
