#pragma once

#include <map>
#include <unordered_map>

#include "shared/client/round.hpp"
#include "sim/match.hpp"

namespace sortie {

/// Compares what one client is shown with what its server had.
class ServiceMeter {
public:
    static constexpr std::size_t near_agents = 100;
    static constexpr float threat_distance = 3;

    /// Call it after each of the server's ticks.
    void note_tick(const Match& match, std::uint8_t seat, int snapshot_interval);
    void note_snapshot(const Round& round);
    /// Call it in each of the client's ticks.
    void note_picture(const Round& round);
    /// Forgets the figures so far, as after a warm-up.
    void restart() { totals_ = {}; }

    double near_updates_hz() const;
    double near_enemy_updates_hz() const;
    double near_error_m_p95() const;
    std::int64_t threat_samples() const { return totals_.threats; }
    double threats_shown() const;
    /// Leaves out the shots that got there within a round trip and a frame of being fired.
    double distant_threats_shown() const;

    Ticks reaction_ticks = 0;  ///< This is that time.

private:
    struct NearAgent {
        Vec3 before;  ///< This is where it was a tick earlier.
        Vec3 position;
        bool moving = false;
        bool enemy = false;
    };
    struct Approach {
        float miss = 0;
        Ticks age = 0;  ///< The shot came nearest in the tick that it began at this age.
        Tick last_seen = 0;
    };
    struct Updates {
        double arrived = 0;
        double agent_seconds = 0;
    };
    struct Totals {
        Updates near;
        Updates near_enemies;
        std::vector<float> errors;
        std::int64_t threats = 0;
        std::int64_t threats_shown = 0;
        std::int64_t distant_threats = 0;
        std::int64_t distant_threats_shown = 0;
    };

    void note_agents(const Match& match, EntityId self, int snapshot_interval);
    void note_shots(const Match& match, EntityId self);
    void judge_past_shots(Tick before);

    std::map<Tick, std::unordered_map<std::uint32_t, NearAgent>> near_by_tick_;
    Table<Vec3> last_positions_;
    std::unordered_map<std::uint32_t, Approach> approaches_;
    std::unordered_map<std::uint32_t, Tick> launched_;
    std::unordered_map<std::uint32_t, Ticks> first_shown_age_;
    Totals totals_;
};

}  // namespace sortie
