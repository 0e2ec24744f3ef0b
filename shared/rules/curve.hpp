#pragma once

#include <vector>

#include "shared/content/definitions.hpp"
#include "shared/core/math.hpp"

namespace sortie {

/// Values that are evenly spaced from 0 to 1, and joined by straight lines.
using Curve = std::vector<Real<0, 1>>;

/// An empty curve is always 1.
inline float sample(const Curve& curve, float share) {
    if (curve.empty()) return 1;
    const float place = std::clamp(share, 0.0F, 1.0F) * static_cast<float>(curve.size() - 1);
    const auto before = static_cast<std::size_t>(math::floor_to_int(place));
    const float after = curve[std::min(before + 1, curve.size() - 1)];
    return curve[before] + (after - curve[before]) * (place - static_cast<float>(before));
}

}  // namespace sortie
