#pragma once

#include <bitset>
#include <utility>

#include "shared/net/transport/packet.hpp"

namespace sortie {

/// Which of the peer's packets have arrived: the replay window, and what to acknowledge.
class ReceivedPackets {
public:
    static constexpr std::size_t window = 1024;

    /// The handshake, which ended at `now`, used counter 0.
    explicit ReceivedPackets(Time now) : latest_at_(now) {}

    bool is_fresh(std::uint32_t counter) const {
        return counter > latest_ || (latest_ - counter < window && !seen_[latest_ - counter]);
    }

    /// Call this only for a fresh packet whose tag has been checked.
    void add(Time now, std::uint32_t counter) {
        if (counter > latest_) {
            seen_ <<= counter - latest_;
            latest_ = counter;
            latest_at_ = now;
        }
        seen_.set(latest_ - counter);
    }

    std::uint32_t latest() const { return latest_; }

    Acks acks(Time now) const {
        const auto held = std::chrono::floor<std::chrono::milliseconds>(now - latest_at_).count();
        Acks result{.latest = static_cast<std::uint16_t>(latest_)};
        for (unsigned i = 0; i < Acks::earlier_count; ++i) {
            if (seen_[i + 1]) result.earlier |= 1U << i;
        }
        if (held >= 0 && std::cmp_less(held, Acks::held_too_long)) {
            result.held_ms = static_cast<std::uint8_t>(held);
        }
        return result;
    }

private:
    std::uint32_t latest_ = 0;
    Time latest_at_;
    std::bitset<window> seen_{1};  // Bit i stands for the counter latest_ - i.
};

}  // namespace sortie
