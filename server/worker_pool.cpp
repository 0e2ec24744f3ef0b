#include "server/worker_pool.hpp"

#include <utility>

namespace sortie {

WorkerPool::WorkerPool(int threads) {
    while (std::cmp_less(workers_.size() + 1, threads)) {
        workers_.emplace_back([this] {
            std::unique_lock lock{mutex_};
            while (!closing_) {
                take_jobs(lock);
                work_.wait(lock, [this] { return closing_ || begun_ < count_; });
            }
        });
    }
}

WorkerPool::~WorkerPool() {
    const std::scoped_lock lock{mutex_};
    closing_ = true;
    work_.notify_all();
}

void WorkerPool::run(std::size_t count, const std::function<void(std::size_t)>& job) {
    std::unique_lock lock{mutex_};
    job_ = &job;
    count_ = count;
    begun_ = ended_ = 0;
    if (count > 1) work_.notify_all();
    take_jobs(lock);
    done_.wait(lock, [this] { return ended_ == count_; });
}

void WorkerPool::take_jobs(std::unique_lock<std::mutex>& lock) {
    while (begun_ < count_) {
        const std::size_t index = begun_++;
        lock.unlock();
        (*job_)(index);
        lock.lock();
        ++ended_;
        if (ended_ == count_) done_.notify_one();
    }
}

}  // namespace sortie
