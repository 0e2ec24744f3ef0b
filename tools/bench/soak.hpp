#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "shared/core/fields.hpp"
#include "sim/match_setup.hpp"
#include "sim/stage.hpp"

namespace sortie {

struct SoakPlan {
    double hours = 24;  ///< Simulated.
    int bots = 3;       ///< The most at once.
    double mean_stay_seconds = 300;
    MatchSetup setup;
    std::filesystem::path record_folder;
    std::function<bool(double hours_done)> keep_going = [](double /*hours_done*/) { return true; };
};

struct SoakFigures {
    static constexpr int samples = 24;

    double hours = 0;
    std::int64_t ticks = 0;
    std::int64_t joins = 0;
    std::int64_t vanished = 0;  ///< Bots that went without a word.
    std::int64_t matches = 0;
    std::int64_t match_faults = 0;
    std::vector<double> resident_mb;  ///< At even steps.
    double growth_ratio = 0;          ///< Of the last quarter's highest to the first half's.
    /// This is the most that any one match's scripts held, in each of the same steps.
    std::vector<std::size_t> script_bytes;
    double script_growth_ratio = 0;
};
SORTIE_FIELDS(SoakFigures, hours, ticks, joins, vanished, matches, match_faults, resident_mb,
              growth_ratio, script_bytes, script_growth_ratio);

/// The real server and real clients on a lossy virtual link, with bots that keep coming and going.
SoakFigures run_soak(const std::shared_ptr<const Stage>& stage, const SoakPlan& plan);

}  // namespace sortie
