#pragma once

#include <chrono>

#include "shared/core/cpu_time.hpp"

namespace sortie {

/// A time divided by this is a double.
inline constexpr std::chrono::duration<double> one_second{1};

}  // namespace sortie
