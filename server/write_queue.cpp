#include "server/write_queue.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <utility>

namespace sortie {

struct WriteQueue::Queue {
    struct Job {
        std::size_t bytes = 0;
        Time posted{};
        std::function<void()> work;
    };

    std::size_t most_bytes = 0;
    Time patience{};
    std::function<Time()> clock;
    std::mutex mutex;
    std::condition_variable changed;
    std::deque<Job> jobs;  // The first may be under way.
    std::size_t bytes = 0;
    Time advanced{};
    bool closing = false;

    /// The caller holds the mutex.
    void add(std::size_t size, std::function<void()> work) {
        if (!clock) {
            work();
            return;
        }
        const Time now = clock();
        if (jobs.empty()) advanced = now;
        bytes += size;
        jobs.push_back({size, now, std::move(work)});
        changed.notify_all();
    }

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

WriteQueue::WriteQueue(std::size_t most_bytes, Time patience, std::function<Time()> clock)
    : queue_(std::make_shared<Queue>()) {
    queue_->most_bytes = most_bytes;
    queue_->patience = patience;
    queue_->clock = std::move(clock);
    if (queue_->clock) thread_ = std::thread{[queue = queue_] { queue->serve(); }};
}

WriteQueue::~WriteQueue() {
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

bool WriteQueue::post(std::size_t bytes, std::function<void()> job) {
    Queue& queue = *queue_;
    const std::scoped_lock lock{queue.mutex};
    if (!queue.jobs.empty() && (queue.bytes + bytes > queue.most_bytes ||
                                queue.clock() - queue.jobs.front().posted > queue.patience))
        return false;
    queue.add(bytes, std::move(job));
    return true;
}

void WriteQueue::post_always(std::function<void()> job) {
    const std::scoped_lock lock{queue_->mutex};
    queue_->add(0, std::move(job));
}

bool WriteQueue::wait_until_idle() {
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
