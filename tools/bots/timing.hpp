#pragma once

#include <chrono>
#include <ctime>

namespace sortie {

/// A time divided by this is a double.
inline constexpr std::chrono::duration<double> one_second{1};

inline double thread_cpu_seconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

}  // namespace sortie
