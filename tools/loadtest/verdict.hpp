#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/loadtest/load_result.hpp"
#include "tools/loadtest/threshold.hpp"

namespace sortie {

SORTIE_ENUM(LoadStatus, passed, failed, inconclusive);

/// How one figure moved since an earlier run.
struct FigureChange {
    std::string figure;
    double before = 0;
    double now = 0;
    std::optional<double> worse_percent;  ///< Negative if it is better. None if `before` is zero.

    /// Gives words such as "12.5% worse", or none if there is no percentage.
    std::string in_words() const;
};
SORTIE_FIELDS(FigureChange, figure, before, now, worse_percent);

/// Compares the figures that both runs measured, and that have a better and a worse direction.
std::vector<FigureChange> compare_figures(const LoadFigures& before, const LoadFigures& now);

struct LoadVerdict {
    LoadStatus status = LoadStatus::passed;
    std::vector<std::string> failures;  ///< A line each.
    std::vector<std::string> warnings;
};

/// A run fails if a bot could not connect, if the server was lost, or if it misses a threshold.
LoadVerdict judge_load(const LoadResult& result, std::span<const Threshold> thresholds = {});

/// Fails the verdict for each figure that is worse by more than `percent`.
void judge_changes(LoadVerdict& verdict, std::span<const FigureChange> changes, double percent);

struct CapacityTrial {
    int bots = 0;
    LoadStatus status = LoadStatus::passed;
    std::string cause;
};
SORTIE_FIELDS(CapacityTrial, bots, status, cause);

SORTIE_ENUM(CapacityLimit, server, generator, max_bots, interrupted);

struct Capacity {
    int bots = 0;  ///< The most that passed.
    CapacityLimit limited_by = CapacityLimit::max_bots;
    std::vector<CapacityTrial> trials;
};

/// Doubles the bots until a trial does not pass, and then halves the gap to within a tenth.
/// A trial that was interrupted gives no verdict, which ends the search.
Capacity find_capacity(int first, int most,
                       const std::function<std::optional<LoadVerdict>(int bots)>& trial);

}  // namespace sortie
