#pragma once

#include <string>
#include <vector>

#include "tools/loadtest/verdict.hpp"

namespace sortie {

struct LoadReport {
    LoadResult result;
    LoadVerdict verdict;
    std::vector<std::pair<std::string, std::string>> setting;  ///< What was asked for.
    std::vector<FigureChange> changes;
    std::optional<Capacity> capacity;
    std::vector<Threshold> thresholds;
};

/// Gives one page that needs no other file, and has no script.
std::string report_html(const LoadReport& report);

}  // namespace sortie
