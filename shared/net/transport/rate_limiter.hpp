#pragma once

#include <vector>

#include "shared/net/transport/datagram.hpp"
#include "shared/net/transport/keys.hpp"

namespace sortie {

/// So many at once, and then one in each interval.
struct RateLimit {
    int burst = 1;
    Time interval{};
};

/// What one party has used of a RateLimit.
class Allowance {
public:
    bool allows(Time now, const RateLimit& limit) const;
    void charge(Time now, const RateLimit& limit);

private:
    Time paid_off_at_{};
};

/// A rate limit for each source: an IPv4 address, or an IPv6 /64, which one household owns whole.
///
/// Sources share a fixed number of slots by a secret hash. Memory therefore never grows, and no
/// crowd of sources can make it forget one; the price is that two may share an allowance.
class RateLimiter {
public:
    RateLimiter(RateLimit limit, std::size_t slots, const RandomBytes& random);

    bool allows(Time now, const Address& source) const;
    void charge(Time now, const Address& source);

private:
    std::size_t slot_of(const Address& source) const;

    RateLimit limit_;
    Secret hash_key_;
    std::vector<Allowance> allowances_;
};

}  // namespace sortie
