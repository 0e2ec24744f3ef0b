#pragma once

#include <cstdint>

namespace sortie {

/// A moment of a match, counted in steps.
using Tick = std::int64_t;

/// A length of time, counted in steps.
using Ticks = std::int32_t;

}  // namespace sortie
