#pragma once

#include <mutex>

#include "server/counters.hpp"
#include "server/scheduler.hpp"

namespace sortie {

/// Adds up the turns of all a server's matches, and says when it can take no more.
class LoadMeter {
public:
    /// No match starts while the rest need this share of the cores. Datagrams take most of the
    /// rest.
    static constexpr double most_load = 0.85;
    /// Nor does one while light matches have lost time in each of this many seconds, as when other
    /// programs have the cores.
    static constexpr int losing_seconds = 3;

    struct Turn {
        int ticks = 0;
        bool late = false;
        std::int64_t skipped = 0;
        Time took{};
        bool heavy = false;
    };

    /// Any thread may call this.
    void add(const Turn& turn);

    /// Brings the counters up to date, with each figure of ticks as a mean over the matches.
    void collect(Time now, std::size_t matches, ServerCounters& counters, TickTimes& times);
    /// Light matches have only the `threads`, and heavy ones any of the `cores`.
    void weigh(const std::map<std::uint64_t, Scheduler::Usage>& usage, int threads, int cores);

    /// Gives the share of its cores that the matches would need to run at full speed.
    double load() const { return load_; }
    bool is_overloaded() const { return load_ > most_load || seconds_losing_ >= losing_seconds; }

private:
    struct Sums {
        double ticks = 0;
        double late = 0;
        double skipped = 0;
        double light_skipped = 0;
        double seconds = 0;
    };

    std::mutex mutex_;
    Sums added_;

    Sums means_;  // These are the fractions that are not yet counted.
    Time second_began_{};
    int seconds_losing_ = 0;
    double load_ = 0;
};

}  // namespace sortie
