#pragma once

#include "shared/core/fields.hpp"
#include "shared/net/transport/link_conditioner.hpp"
#include "sim/stage.hpp"

namespace sortie {

struct BandwidthPlan {
    int agents = 200;
    int launches_per_second = 100;
    int in_waves = 0;  ///< Projectiles kept in flight by waves of 500.
    LinkProfile link;
    Time duration = std::chrono::seconds{30};
    std::uint64_t seed = 1;
    int client_bytes_per_second = 19'500;
    /// With any, the stage's own game is played instead, by autoplay in all seats but the client's.
    int seats = 0;
};

/// Of one client. Bytes are UDP payload, counted as they are sent, so lost datagrams are in them.
struct BandwidthFigures {
    double down_bytes_per_s = 0;
    double up_bytes_per_s = 0;
    std::int64_t agents_seen = 0;
    double agent_speed_mean = 0;
    double updates_hz_mean = 0;   ///< That arrived, for each agent.
    double updates_hz_least = 0;  ///< For the agent that got the fewest.
    double launches_per_s = 0;
    double waves_per_s = 0;
    double in_waves_mean = 0;           ///< In flight on the server.
    double bytes_per_agent_update = 0;  ///< Of the snapshots' packed bits.
    double down_bytes_per_s_peak = 0;   ///< This is of the busiest whole second.
    double fired_per_s = 0;             ///< These single shots left the muzzle on the server.
    double near_updates_hz = 0;
    double near_enemy_updates_hz = 0;
    double near_error_m_p95 = 0;
    double threats_shown = 0;
    double distant_threats_shown = 0;
    std::int64_t threat_samples = 0;
    double join_s = 0;
    double download_efficiency = 0;  ///< This is the pack and the level, over all that was sent.
};
SORTIE_FIELDS(BandwidthFigures, down_bytes_per_s, up_bytes_per_s, agents_seen, agent_speed_mean,
              updates_hz_mean, updates_hz_least, launches_per_s, waves_per_s, in_waves_mean,
              bytes_per_agent_update, down_bytes_per_s_peak, fired_per_s, near_updates_hz,
              near_enemy_updates_hz, near_error_m_p95, threats_shown, distant_threats_shown,
              threat_samples, join_s, download_efficiency);

/// The real server and a real, moving client on the virtual network, so a run repeats exactly.
/// Throws InputError if the client cannot stay connected.
BandwidthFigures run_bandwidth_bench(const std::shared_ptr<const Stage>& game_stage,
                                     const BandwidthPlan& plan);

}  // namespace sortie
