#include "server/storage/disk.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <utility>

namespace sortie {

struct Disk::Queue {
    struct Job {
        std::size_t bytes = 0;
        Time posted{};
        std::function<void()> work;
    };

    Time patience{};
    std::function<Time()> clock;
    std::mutex mutex;
    std::condition_variable changed;
    std::deque<Job> jobs;  // The first may be under way.
    std::size_t bytes = 0;
    Time advanced{};
    bool closing = false;

    void serve() {
        std::unique_lock lock{mutex};
        while (true) {
            changed.wait(lock, [&] { return closing || !jobs.empty(); });
            if (closing) return;
            std::function<void()> work = std::move(jobs.front().work);
            advanced = clock();
            lock.unlock();
            std::exchange(work, {})();
            lock.lock();
            bytes -= jobs.front().bytes;
            jobs.pop_front();
            changed.notify_all();
        }
    }
};

Disk::Disk(Time patience, std::function<Time()> clock) : queue_(std::make_shared<Queue>()) {
    queue_->patience = patience;
    queue_->clock = std::move(clock);
    if (queue_->clock) thread_ = std::thread{[queue = queue_] { queue->serve(); }};
}

Disk::~Disk() {
    if (!thread_.joinable()) return;
    const bool idle = wait_until_idle();
    {
        const std::scoped_lock lock{queue_->mutex};
        queue_->closing = true;
    }
    queue_->changed.notify_all();
    if (idle) {
        thread_.join();
    } else {
        thread_.detach();
    }
}

bool Disk::post(std::size_t bytes, std::function<void()> job) {
    Queue& queue = *queue_;
    const std::scoped_lock lock{queue.mutex};
    if (!queue.clock) {
        job();
        return true;
    }
    const Time now = queue.clock();
    if (queue.jobs.empty()) {
        queue.advanced = now;
    } else if (queue.bytes + bytes > most_waiting_bytes ||
               now - queue.jobs.front().posted > queue.patience) {
        return false;
    }
    queue.bytes += bytes;
    queue.jobs.push_back({bytes, now, std::move(job)});
    queue.changed.notify_all();
    return true;
}

bool Disk::wait_until_idle() {
    Queue& queue = *queue_;
    std::unique_lock lock{queue.mutex};
    while (!queue.jobs.empty()) {
        const Time left = queue.advanced + queue.patience - queue.clock();
        if (left <= Time{}) break;
        queue.changed.wait_for(lock, left);
    }
    return queue.jobs.empty();
}

}  // namespace sortie
