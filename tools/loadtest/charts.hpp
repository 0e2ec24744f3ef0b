#pragma once

#include <span>
#include <string>

#include "tools/loadtest/load_result.hpp"
#include "tools/loadtest/threshold.hpp"

namespace sortie {

/// Draws a result's timeline as SVG in HTML: a chart for each threshold, and then the usual ones.
std::string charts_html(const LoadResult& result, std::span<const Threshold> thresholds);

}  // namespace sortie
