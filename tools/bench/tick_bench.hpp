#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/core/bytes.hpp"
#include "shared/core/fields.hpp"

namespace sortie {

struct TickBenchPlan {
    int agents = 1000;
    int projectiles = 20'000;
    int ticks = 600;
    int warm_up_ticks = 240;  ///< Longer than a shot lives, so that their ages are mixed.
    bool baseline = false;
};

/// What one kind of tick cost, and the work that it did.
struct TickFigures {
    double cpu_ms_per_tick = 0;
    double cpu_ms_p99 = 0;
    double agents_mean = 0;
    double projectiles_mean = 0;
    std::int64_t hits = 0;
    double agent_speed_mean = 0;
};
SORTIE_FIELDS(TickFigures, cpu_ms_per_tick, cpu_ms_p99, agents_mean, projectiles_mean, hits,
              agent_speed_mean);

struct TickBenchResult {
    TickFigures own;
    std::optional<TickFigures> baseline;
    std::vector<std::pair<std::string, double>> system_ms;
    std::uint64_t hash = 0;
};

/// Times the real step and its hash, in this thread's CPU time. Throws InputError.
TickBenchResult run_tick_bench(ByteView baked_level, const TickBenchPlan& plan);

}  // namespace sortie
