#pragma once

#include <string>
#include <vector>

#include "server/counters.hpp"
#include "shared/net/transport/listener.hpp"

namespace sortie {

struct MatchMetrics {
    std::uint64_t number = 0;
    double tick_seconds = 0;  ///< Each of its recent ticks took this much CPU, with its snapshots.
    bool heavy = false;
};

struct Metrics {
    /// The server is unhealthy once its metrics are this old.
    static constexpr std::chrono::seconds stall_limit{2};

    ServerCounters server;
    ListenerCounters listener;
    TickTimes tick_times;
    std::size_t matches = 0;
    std::size_t sessions = 0;
    std::size_t players = 0;
    std::size_t seats = 0;
    std::size_t results_waiting = 0;
    bool draining = false;
    Time taken{};  ///< This monotonic_time() stops advancing if the server hangs.
    double load = 0;
    bool overloaded = false;
    std::vector<MatchMetrics> by_match;

    bool is_fresh() const;
};

// These two measure the whole process.
std::size_t resident_bytes();
double process_cpu_seconds();

/// Writes the metrics in Prometheus's text format.
std::string to_prometheus(const Metrics& metrics);

}  // namespace sortie
