#pragma once

#include <algorithm>
#include <limits>

#include "shared/core/tick.hpp"

namespace sortie {

/// A moment that no match reaches.
inline constexpr Tick never = std::numeric_limits<Tick>::max();

/// One tick of a timer that stops at zero. Any value is safe, so it may have come from outside.
constexpr void count_down(Ticks& timer) {
    timer = std::max(timer, 1) - 1;
}

}  // namespace sortie
