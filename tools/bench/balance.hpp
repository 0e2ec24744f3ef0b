#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/bench/autoplay.hpp"

namespace sortie {

struct BalancePlan {
    MatchSetup setup;  ///< Of the first run. Each later one takes the next seed.
    int runs = 1;
    int jobs = 1;
    int bots = 4;
    Tick last_tick = 0;
    std::function<bool()> keep_going = [] { return true; };
    LoadoutTurns loadouts;
    /// This is called after each step, on the thread of that run.
    std::function<void(const Match&)> watch = [](const Match& /*match*/) {};
};

/// Sums over all the runs, by name.
using Totals = std::map<std::string, double>;

struct BalanceFigures {
    std::int64_t runs = 0;
    std::int64_t won = 0;
    std::int64_t lost = 0;
    std::int64_t stalled = 0;  ///< Still undecided at the last tick.
    double win_rate = 0;
    std::int64_t restarts = 0;
    std::int64_t script_errors = 0;
    // Of the runs that were won.
    std::optional<double> clear_seconds_mean;
    std::optional<double> clear_seconds_min;
    std::optional<double> clear_seconds_p50;
    std::optional<double> clear_seconds_max;
    std::vector<std::uint64_t> stalled_seeds;
    Totals deaths_by_cause;  ///< Of players.
    Totals deaths_by_enemy;
    Totals damage_by_weapon;  ///< That players dealt to enemies.
    Totals damage_by_enemy;   ///< That each kind dealt to players.
    Totals damage_to_enemy;
    /// Each variable that is one number or bool has its "mean", "min" and "max" as the runs ended.
    std::map<std::string, std::map<std::string, double>> variables;
    std::map<std::string, std::int64_t> events;
};
SORTIE_FIELDS(BalanceFigures, runs, won, lost, stalled, win_rate, restarts, script_errors,
              clear_seconds_mean, clear_seconds_min, clear_seconds_p50, clear_seconds_max,
              stalled_seeds, deaths_by_cause, deaths_by_enemy, damage_by_weapon, damage_by_enemy,
              damage_to_enemy, variables, events);

/// Runs are summed in the order of their seeds, so the figures do not depend on the jobs.
BalanceFigures run_balance(const std::shared_ptr<const Stage>& stage, const BalancePlan& plan);

}  // namespace sortie
