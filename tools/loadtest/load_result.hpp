#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "shared/core/json.hpp"
#include "tools/loadtest/figures.hpp"

namespace sortie {

/// One stretch of a load test.
struct Interval {
    double start = 0;  ///< Seconds since 1970.
    double seconds = 0;
    Tally tally;  ///< Its histograms are coarse.
};

struct LoadResult {
    static constexpr std::size_t most_intervals = 120;

    Tally tally;
    double seconds = 0;
    std::int64_t generators = 1;
    /// This is the worst generator's share of late ticks, since one that lags spoils the whole.
    double worst_late_ratio = 0;
    bool interrupted = false;
    std::vector<Interval> timeline;
    // How many bots met each cause.
    std::map<std::string, int> not_connected;
    std::map<std::string, int> dropped;

    LoadFigures figures() const;
    /// Whether the figures describe the generator more than the server.
    bool generator_fell_behind() const { return worst_late_ratio > 0.05; }

    /// Joins neighbours whenever there are too many.
    void add_interval(Interval interval);
};

/// Merges the results of several generators. Intervals are lined up by the time of day.
LoadResult merge_results(const std::vector<LoadResult>& results);

/// Gives the figures, and under "raw" all that it takes to merge them with others.
Json load_result_json(const LoadResult& result);

/// Reads a file of what load_result_json gave. Throws InputError.
LoadResult read_load_result(const std::filesystem::path& file);

}  // namespace sortie
