#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

namespace sortie {

/// A moment of a match, counted in steps.
using Tick = std::int64_t;

/// A length of time, counted in steps.
using Ticks = std::int32_t;

/// A moment that no match reaches.
inline constexpr Tick never = std::numeric_limits<Tick>::max();

/// One tick of a timer that stops at zero. Any value is safe, so it may have come from outside.
constexpr void count_down(Ticks& timer) {
    timer = std::max(timer, 1) - 1;
}

}  // namespace sortie
