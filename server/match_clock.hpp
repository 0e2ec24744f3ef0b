#pragma once

#include <algorithm>
#include <cmath>

#include "shared/net/transport/datagram.hpp"

namespace sortie {

/// Says when one match's ticks are due, and how fast it manages to run.
class MatchClock {
public:
    /// After a stall it runs this many ticks at once, and lets the rest of the time go.
    static constexpr int most_catch_up = 8;

    MatchClock(Time start, int tick_rate) : start_(start), rate_(tick_rate) {}

    /// Gives when the last of the next `count` ticks is due.
    Time due(int count = 1) const { return start_ + length_of(ticks_ + count - 1); }
    Time length_of(std::int64_t ticks) const { return Time{std::chrono::seconds{ticks}} / rate_; }

    /// Gives up the time that it is too far behind to make up, and returns the ticks in that.
    std::int64_t skip_lost_time(Time now, int planned_ticks) {
        const std::int64_t behind = (now - due(planned_ticks)) * rate_ / std::chrono::seconds{1};
        const std::int64_t skipped = std::max<std::int64_t>(behind - most_catch_up, 0);
        if (skipped == 0) return 0;
        // One stall says nothing of its pace, but another soon after does.
        if (since_skip_ < rate_ / 2)
            lost_ += smoothing * std::min(static_cast<double>(skipped), 9.0);
        since_skip_ = 0;
        ticks_ += skipped;
        return skipped;
    }

    void advance() {
        ++ticks_;
        ++since_skip_;
        lost_ -= smoothing * lost_;
    }

    /// Gives the share of real time that it has lately kept up with.
    int pace_percent() const {
        return lost_ < 0.04 ? 100 : static_cast<int>(std::lround(100 / (1 + lost_)));
    }

private:
    static constexpr double smoothing = 1.0 / 32;

    Time start_;
    std::int64_t rate_;
    std::int64_t ticks_ = 0;
    std::int64_t since_skip_ = rate_;
    double lost_ = 0;  // It has lately skipped this many ticks for each that it ran.
};

}  // namespace sortie
