#pragma once

#include <cstddef>
#include <functional>

namespace sortie {

/// Calls `job` with each number below `count`, on up to `threads` threads, or on one for each core
/// if that is zero. Jobs start in order, so if any throw, what comes out is always the first one's.
void run_in_parallel(std::size_t count, int threads, const std::function<void(std::size_t)>& job);

}  // namespace sortie
