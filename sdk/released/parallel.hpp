#pragma once

#include "shared/core/thread_pool.hpp"

namespace sortie {

inline void run_in_parallel(std::size_t count, int threads, const ThreadPool::Job& job) {
    ThreadPool{threads}.run(count, job);
}

}  // namespace sortie
