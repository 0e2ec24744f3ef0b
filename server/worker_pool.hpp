#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace sortie {

/// Shares a batch of jobs among some threads, of which the caller's is one.
class WorkerPool {
public:
    explicit WorkerPool(int threads);
    ~WorkerPool();

    /// Returns once `job` has been called with each number below `count`. It must not throw.
    void run(std::size_t count, const std::function<void(std::size_t)>& job);

private:
    /// Until none is left to begin. The lock is held before and after.
    void take_jobs(std::unique_lock<std::mutex>& lock);

    std::mutex mutex_;
    std::condition_variable work_;
    std::condition_variable done_;
    const std::function<void(std::size_t)>* job_ = nullptr;
    std::size_t count_ = 0;
    std::size_t begun_ = 0;
    std::size_t ended_ = 0;
    bool closing_ = false;
    std::vector<std::jthread> workers_;
};

}  // namespace sortie
