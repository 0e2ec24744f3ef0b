#pragma once

#include <span>
#include <vector>

#include "shared/level/baked_level.hpp"

namespace sortie {

/// Gives the settings of the navmeshes that the level needs, besides those that it has, for each of
/// the bodies to fit one. Beyond the limit, bodies of like size share that of the largest.
std::vector<NavSettings> missing_sizes(const BakedLevel& level, std::span<const BodySize> bodies);

}  // namespace sortie
