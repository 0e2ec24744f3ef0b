#include "shared/core/thread_pool.hpp"

#include <algorithm>
#include <bitset>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace sortie {

struct ThreadPool::State {
    struct Batch {
        const Job* job = nullptr;
        const Job* take = nullptr;
        std::size_t count = 0;
        std::size_t begun = 0;
        std::size_t ended = 0;
        std::size_t taken = 0;
        std::bitset<max_in_flight> finished;
        std::exception_ptr error;
        std::size_t error_index = 0;

        bool can_begin() const {
            return begun < count && !error && (!*take || begun < taken + max_in_flight);
        }
        bool is_over() const { return ended == begun && (begun == count || error); }

        void fail(std::size_t index) {
            if (error && error_index < index) return;
            error = std::current_exception();
            error_index = index;
        }

        void take_finished() {
            try {
                for (; finished[taken % max_in_flight]; ++taken) {
                    finished.reset(taken % max_in_flight);
                    (*take)(taken);
                }
            } catch (...) {
                fail(taken);
            }
        }
    };

    /// The caller holds the lock, and holds it again on return.
    void run_one(std::unique_lock<std::mutex>& lock) {
        const std::size_t index = batch.begun++;
        try {
            lock.unlock();
            (*batch.job)(index);
            lock.lock();
            batch.finished.set(index % max_in_flight);
        } catch (...) {
            lock.lock();
            batch.fail(index);
        }
        ++batch.ended;
        if (*batch.take) {
            batch.take_finished();
            work_ready.notify_all();
        }
        if (*batch.take || batch.is_over()) progress.notify_one();
    }

    void serve() {
        std::unique_lock lock{mutex};
        while (true) {
            work_ready.wait(lock, [this] { return closing || batch.can_begin(); });
            if (closing) return;
            run_one(lock);
        }
    }

    std::size_t threads = 1;
    std::mutex mutex;
    std::condition_variable work_ready;
    std::condition_variable progress;
    Batch batch;
    bool closing = false;
    std::vector<std::jthread> workers;
};

ThreadPool::ThreadPool(int threads) : state_(std::make_unique<State>()) {
    state_->threads =
        threads > 0 ? static_cast<std::size_t>(threads) : std::thread::hardware_concurrency();
}

ThreadPool::~ThreadPool() {
    const std::scoped_lock lock{state_->mutex};
    state_->closing = true;
    state_->work_ready.notify_all();
}

void ThreadPool::run(std::size_t count, const Job& job, const Job& take) {
    State& state = *state_;
    std::unique_lock lock{state.mutex};
    while (state.workers.size() + 1 < std::min(state.threads, count))
        state.workers.emplace_back([&state] { state.serve(); });

    State::Batch& batch = state.batch = {&job, &take, count};
    if (count > 1) state.work_ready.notify_all();
    while (true) {
        state.progress.wait(lock, [&] { return batch.can_begin() || batch.is_over(); });
        if (batch.is_over()) break;
        state.run_one(lock);
    }
    if (batch.error) std::rethrow_exception(batch.error);
}

}  // namespace sortie
