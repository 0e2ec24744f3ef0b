#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "shared/core/fields.hpp"

namespace sortie {

/// These count from the start of the server.
struct ServerCounters {
    // Each match has its own clock, so these three are means over the matches.
    std::uint64_t ticks = 0;
    std::uint64_t late_ticks = 0;     ///< These began more than a tick after they were due.
    std::uint64_t skipped_ticks = 0;  ///< These were given up after a stall.
    std::uint64_t matches_started = 0;
    std::uint64_t matches_won = 0;
    std::uint64_t matches_lost = 0;
    std::uint64_t match_faults = 0;
    std::uint64_t sessions_dropped = 0;  ///< Neither the player nor the operator ended these.
    std::uint64_t bad_messages = 0;
    std::uint64_t bad_commands = 0;    ///< The simulation clamped or ignored these.
    std::uint64_t dropped_inputs = 0;  ///< These came faster than they could be applied.
    std::uint64_t recording_failures = 0;
    std::uint64_t save_failures = 0;
    std::uint64_t log_lines_dropped = 0;  ///< The journal had no room for these.
    std::uint64_t queries = 0;
    std::uint64_t datagrams_received = 0;
    std::uint64_t bytes_received = 0;
    std::uint64_t datagrams_sent = 0;
    std::uint64_t bytes_sent = 0;
    std::uint64_t dropped_messages = 0;  ///< These game messages and lines of chat were refused.
    std::uint64_t script_errors = 0;
    std::uint64_t matches_recovered = 0;
    std::uint64_t matches_handed_over = 0;
    std::uint64_t recovery_failures = 0;  ///< These matches were given up.
    std::uint64_t results_posted = 0;
    std::uint64_t result_post_failures = 0;
    std::uint64_t junk_packets = 0;  ///< These named a session, but were not fresh packets of it.
    std::uint64_t packets_over_limit = 0;
    std::uint64_t datagrams_dropped =
        0;  ///< These were for no session, and found their queue full.
};
SORTIE_FIELDS(ServerCounters, ticks, late_ticks, skipped_ticks, matches_started, matches_won,
              matches_lost, match_faults, sessions_dropped, bad_messages, bad_commands,
              dropped_inputs, recording_failures, save_failures, log_lines_dropped, queries,
              datagrams_received, bytes_received, datagrams_sent, bytes_sent, dropped_messages,
              script_errors, matches_recovered, matches_handed_over, recovery_failures,
              results_posted, result_post_failures, junk_packets, packets_over_limit,
              datagrams_dropped);

/// This histogram holds how long the server's ticks took, with all its matches in each.
struct TickTimes {
    static constexpr std::array bounds{0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004,
                                       0.008,  0.012,   0.016,  0.025, 0.05,  0.1};

    std::array<std::uint64_t, bounds.size() + 1> counts{};
    double total_seconds = 0;

    void add(double seconds) {
        ++counts.at(std::ranges::lower_bound(bounds, seconds) - bounds.begin());
        total_seconds += seconds;
    }
};

}  // namespace sortie
