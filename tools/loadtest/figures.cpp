#include "tools/loadtest/figures.hpp"

namespace sortie {
namespace {

template <class Part, class Whole>
std::optional<double> ratio(Part part, Whole whole) {
    if (whole <= 0) return std::nullopt;
    return static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace

void Tally::add(const Tally& other) {
    for_each_field<Tally>([&]<class Field>(std::string_view /*name*/, Field Tally::* member) {
        if constexpr (std::same_as<Field, Histogram>) {
            (this->*member).merge(other.*member);
        } else if constexpr (std::same_as<Field, ClientStats>) {
            add(other.*member);
        } else {
            this->*member += other.*member;
        }
    });
}

void Tally::add(const ClientStats& stats, const ClientStats& before) {
    for_each_field<ClientStats>([&](std::string_view /*name*/, auto count) {
        clients.*count += stats.*count - before.*count;
    });
}

void Tally::add(const message::Status& status) {
    for (const std::uint32_t microseconds : status.tick_microseconds) {
        server_tick_ms.add(static_cast<float>(microseconds) / 1000);
    }
    server_ticks += std::ssize(status.tick_microseconds) + status.skipped_ticks;
    server_overruns += std::int64_t{status.late_ticks} + status.skipped_ticks;
}

void Tally::add(const ReliableEvents& reliable_events, std::uint8_t seat) {
    for (const auto& [tick, death] : reliable_events.deaths) {
        if (death.killer.seat == seat && death.victim.team == Team::enemies) ++kills;
        if (death.victim.seat == seat) ++deaths;
    }
}

LoadFigures Tally::figures() const {
    return {.bots_connected = bots_connected,
            .bots_dropped = bots_dropped,
            .joins = joins,
            .reconnects = clients.reconnects,
            .snapshots = clients.snapshots,
            .longest_silence_s = silence_s.percentile(100),
            .rtt_ms_p50 = rtt_ms.percentile(50),
            .rtt_ms_p99 = rtt_ms.percentile(99),
            .down_bytes_per_s = ratio(bytes_down, bot_seconds),
            .up_bytes_per_s = ratio(bytes_up, bot_seconds),
            .corrections_per_min = ratio(clients.corrections, bot_seconds / 60),
            .projectiles_predicted = clients.projectiles_predicted,
            .projectiles_confirmed = clients.projectiles_confirmed,
            .projectiles_rejected = clients.projectiles_rejected,
            .projectile_ghosts = clients.projectile_ghosts,
            .projectile_error_m_p99 = shot_error_m.percentile(99),
            .hit_samples = clients.hit_samples,
            .hit_agreement = ratio(clients.hits_agreed, clients.hit_samples),
            .hits_on_dead = clients.hits_on_dead,
            .hits_on_dead_ratio =
                ratio(clients.hits_on_dead, clients.hits_on_dead + clients.hit_samples),
            .view_lag_ms_p99 = view_lag_ms.percentile(99),
            .past_rewind_ratio = ratio(ticks_past_rewind, ticks_in_view),
            .kills = kills,
            .deaths = deaths,
            .matches_won = matches_won,
            .matches_lost = matches_lost,
            .server_tick_ms_p50 = server_tick_ms.percentile(50),
            .server_tick_ms_p99 = server_tick_ms.percentile(99),
            .server_overrun_ratio = ratio(server_overruns, server_ticks),
            .generator_late_ratio = ratio(late_bot_ticks, bot_ticks),
            .generator_cpu_ratio = ratio(generator_cpu_seconds, generator_seconds)};
}

}  // namespace sortie
