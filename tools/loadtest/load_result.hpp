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

/// A stretch in which none of a generator's bots heard from the server.
struct Outage {
    double start = 0;  ///< Seconds since 1970.
    double seconds = 0;
    bool to_the_end = false;  ///< No bot heard from the server again.
};
SORTIE_FIELDS(Outage, start, seconds, to_the_end);

/// Gives the time in UTC, as in "21:07:32".
std::string time_of_day(double seconds_since_1970);

struct LoadResult {
    static constexpr std::size_t most_intervals = 120;
    static constexpr std::size_t most_outages = 32;
    /// A shorter silence could be a lost keep-alive or two, and is no outage.
    static constexpr double least_outage_seconds = 1.5;

    Tally tally;
    double seconds = 0;
    std::int64_t generators = 1;
    /// This is the worst generator's share of late ticks, since one that lags spoils the whole.
    double worst_late_ratio = 0;
    bool interrupted = false;
    /// This is false for a merge of runs that were never all under way at once.
    bool overlapped = true;
    std::vector<Interval> timeline;
    std::vector<Outage> outages;
    // How many bots met each cause.
    std::map<std::string, int> not_connected;
    std::map<std::string, int> dropped;

    LoadFigures figures() const;
    /// Whether the figures describe the generator more than the server.
    bool generator_fell_behind() const { return worst_late_ratio > 0.05; }

    /// Joins neighbours whenever there are too many.
    void add_interval(Interval interval);
    /// Joins it to one that it overlaps. Beyond the limit, only one that lasted to the end is kept.
    void add_outage(const Outage& outage);
};

/// Merges the results of several generators. Intervals are lined up by the time of day.
LoadResult merge_results(const std::vector<LoadResult>& results);

/// Gives the figures, and under "raw" all that it takes to merge them with others.
Json load_result_json(const LoadResult& result);

/// Reads a file of what load_result_json gave. Throws InputError.
LoadResult read_load_result(const std::filesystem::path& file);

}  // namespace sortie
