#pragma once

#include <filesystem>

#include "server/log.hpp"
#include "shared/net/transport/listener.hpp"
#include "shared/rules/version.hpp"
#include "sim/match_setup.hpp"

namespace sortie {

struct ServerOptions {
    ListenerOptions listener{.rules_version = rules_version};

    int matches = 1;  ///< The most at once.
    /// Of the first match. Each later one takes the next seed.
    MatchSetup setup;
    int bots = 0;         ///< Seats that autoplay holds until people take them.
    int spectators = 16;  ///< The most in each match.

    int snapshots_per_second = 20;
    int client_bytes_per_second = 19'500;
    Time reclaim_time = std::chrono::seconds{60};

    std::filesystem::path record_folder;  ///< Empty for no replays.
    Log log = [](LogLevel /*level*/, std::string_view /*line*/) {};
    /// Times the ticks, for reports only. Left empty, they are reported as taking no time.
    std::function<Time()> stopwatch;
};

/// Since the server started.
struct ServerCounters {
    std::uint64_t ticks = 0;
    std::uint64_t late_ticks = 0;     ///< Begun more than a tick after they were due.
    std::uint64_t skipped_ticks = 0;  ///< Given up after a stall.
    std::uint64_t matches_started = 0;
    std::uint64_t bad_messages = 0;
    std::uint64_t bad_commands = 0;    ///< Clamped or ignored by the simulation.
    std::uint64_t dropped_inputs = 0;  ///< Sent faster than they could be applied.
    std::uint64_t recording_failures = 0;
};

}  // namespace sortie
