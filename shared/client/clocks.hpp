#pragma once

#include <algorithm>
#include <cmath>
#include <deque>
#include <optional>

#include "shared/core/tick.hpp"
#include "shared/net/transport/datagram.hpp"

namespace sortie {

/// Real time, slowed while the server's ticks are. The other clocks run on it, and so follow.
class PacedClock {
public:
    Time at(Time real) const { return paced_ + (real - real_) * percent_ / 100; }
    Time when(Time paced) const {
        return real_ + ((paced - paced_) * 100 + Time{percent_ - 1}) / percent_;
    }

    void set_pace(Time real, int percent) {
        paced_ = at(real);
        real_ = real;
        percent_ = std::clamp(percent, 10, 100);
    }

private:
    Time real_{};
    Time paced_{};
    int percent_ = 100;
};

/// The moment at which other agents are shown: far enough behind the snapshots as they arrive that
/// one can be lost, or late, and there is still another to move towards.
class ViewClock {
public:
    ViewClock(int tick_rate, int snapshot_interval)
        : tick_rate_(tick_rate), snapshot_interval_(snapshot_interval) {}

    void note_snapshot(Time now, Tick tick) {
        constexpr double smoothing = 0.05;
        const double error = static_cast<double>(tick) - in_ticks(now) - offset_;
        // A server that stalls does not make the time up, and no smoothing should hide that.
        if (!started_ || std::abs(error) > tick_rate_ / 2) {
            offset_ += error;
            started_ = true;
            return;
        }
        offset_ += smoothing * error;
        jitter_ += smoothing * (std::abs(error) - jitter_);
    }

    double tick_at(Time now) const {
        return std::max(in_ticks(now) + offset_ - 2 * snapshot_interval_ - 2 * jitter_, 0.0);
    }

private:
    double in_ticks(Time time) const {
        return std::chrono::duration<double>{time}.count() * tick_rate_;
    }

    double tick_rate_;
    double snapshot_interval_;
    double offset_ = 0;
    double jitter_ = 0;
    bool started_ = false;
};

/// When to make each input. It runs a little slow while the server has inputs to spare, and a
/// little fast when it has run out, so the server's queue stays as short as the link allows.
class InputClock {
public:
    /// After a longer pause, the lost time is let go.
    static constexpr int most_catch_up = 8;

    explicit InputClock(int tick_rate) : period_(1.0 / tick_rate) {}

    void note_slack(int slack) {
        constexpr std::size_t snapshots_remembered = 30;
        slacks_.push_back(slack);
        if (slacks_.size() > snapshots_remembered) slacks_.pop_front();
        const int spare = std::ranges::min(slacks_) - 1;
        pace_ = slack < 0 ? 1.02 : 1 - std::clamp(0.02 * spare, 0.0, 0.2);
    }

    /// Gives the time of the next tick if it is due, and moves on to the one after.
    std::optional<Time> take_tick(Time now) {
        const Time due = next_ ? std::max(*next_, now - most_catch_up * period()) : now;
        if (due > now) return std::nullopt;
        next_ = due + period();
        return due;
    }

    std::optional<Time> next_tick() const { return next_; }
    Time period() const { return std::chrono::round<Time>(period_ / pace_); }

private:
    std::chrono::duration<double> period_;
    double pace_ = 1;
    std::optional<Time> next_;
    std::deque<int> slacks_;
};

}  // namespace sortie
