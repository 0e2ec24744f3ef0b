#pragma once

#include <optional>

#include "shared/client/report.hpp"
#include "tools/bots/histogram.hpp"

namespace sortie {

/// The result of a load test, as docs/load-testing.md defines it. What was not measured is empty.
struct LoadFigures {
    using Measured = std::optional<double>;

    std::int64_t bots_connected = 0;
    std::int64_t bots_dropped = 0;
    std::int64_t joins = 0;
    std::int64_t reconnects = 0;
    double seconds = 0;
    std::int64_t snapshots = 0;
    Measured longest_silence_s;
    Measured rtt_ms_p50;
    Measured rtt_ms_p99;
    Measured down_bytes_per_s;
    Measured up_bytes_per_s;
    Measured corrections_per_min;
    std::int64_t projectiles_predicted = 0;
    std::int64_t projectiles_confirmed = 0;
    std::int64_t projectiles_rejected = 0;
    std::int64_t projectile_ghosts = 0;
    Measured projectile_error_m_p99;
    std::int64_t hit_samples = 0;
    Measured hit_agreement;
    std::int64_t hits_on_dead = 0;
    Measured hits_on_dead_ratio;
    Measured view_lag_ms_p99;
    Measured past_rewind_ratio;
    std::int64_t kills = 0;
    std::int64_t deaths = 0;
    std::int64_t matches_won = 0;
    std::int64_t matches_lost = 0;
    Measured server_tick_ms_p50;
    Measured server_tick_ms_p99;
    Measured server_overrun_ratio;
    Measured generator_late_ratio;
    Measured generator_cpu_ratio;
};
SORTIE_FIELDS(LoadFigures, bots_connected, bots_dropped, joins, reconnects, seconds, snapshots,
              longest_silence_s, rtt_ms_p50, rtt_ms_p99, down_bytes_per_s, up_bytes_per_s,
              corrections_per_min, projectiles_predicted, projectiles_confirmed,
              projectiles_rejected, projectile_ghosts, projectile_error_m_p99, hit_samples,
              hit_agreement, hits_on_dead, hits_on_dead_ratio, view_lag_ms_p99, past_rewind_ratio,
              kills, deaths, matches_won, matches_lost, server_tick_ms_p50, server_tick_ms_p99,
              server_overrun_ratio, generator_late_ratio, generator_cpu_ratio);

/// What some bots saw in some stretch of time. Two can be added with nothing lost.
struct Tally {
    std::int64_t bots_connected = 0;
    std::int64_t bots_dropped = 0;
    std::int64_t joins = 0;
    ClientStats clients;
    Histogram rtt_ms;
    Histogram shot_error_m;
    Histogram server_tick_ms;
    std::int64_t server_ticks = 0;
    std::int64_t server_overruns = 0;
    std::int64_t kills = 0;
    std::int64_t deaths = 0;
    std::int64_t matches_won = 0;
    std::int64_t matches_lost = 0;

    // These count only while a bot is in a match, so loading is left out.
    double bot_seconds = 0;
    std::int64_t bytes_down = 0;
    std::int64_t bytes_up = 0;
    std::int64_t bot_ticks = 0;
    std::int64_t late_bot_ticks = 0;
    double generator_seconds = 0;
    double generator_cpu_seconds = 0;

    /// Each bot adds the longest that it has heard nothing, once in each interval.
    Histogram silence_s;
    // These are sampled in each tick in which a bot has an agent and is hearing from the server.
    Histogram view_lag_ms;
    Histogram max_rewind_ms;
    std::int64_t ticks_in_view = 0;
    std::int64_t ticks_past_rewind = 0;

    void add(const Tally& other);
    /// Adds what a client has counted since `before`.
    void add(const ClientStats& stats, const ClientStats& before = {});
    void add(const message::Status& status);
    void add(const ReliableEvents& reliable_events, std::uint8_t seat);

    /// Works out every figure but the duration.
    LoadFigures figures() const;
};
SORTIE_FIELDS(Tally, bots_connected, bots_dropped, joins, clients, rtt_ms, shot_error_m,
              server_tick_ms, server_ticks, server_overruns, kills, deaths, matches_won,
              matches_lost, bot_seconds, bytes_down, bytes_up, bot_ticks, late_bot_ticks,
              generator_seconds, generator_cpu_seconds, silence_s, view_lag_ms, max_rewind_ms,
              ticks_in_view, ticks_past_rewind);

}  // namespace sortie
