#pragma once

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace sortie {

/// Calls `work(index)` on some threads, and hands each result to `take` in the order of the
/// indices, one at a time. The first exception stops it, and is thrown again.
template <class Work, class Take>
void run_in_order(std::size_t count, int jobs, const Work& work, const Take& take) {
    constexpr std::size_t most_waiting = 1024;
    std::mutex mutex;
    std::condition_variable taken_one;
    std::map<std::size_t, decltype(work(count))> done;
    std::size_t begun = 0;
    std::size_t taken = 0;
    std::exception_ptr error;

    const auto do_one = [&](std::unique_lock<std::mutex>& lock) {
        const std::size_t index = begun++;
        lock.unlock();
        auto result = work(index);
        lock.lock();
        done.emplace(index, std::move(result));
        for (; done.contains(taken); ++taken) take(done.extract(taken).mapped());
    };
    const auto serve = [&] {
        std::unique_lock lock{mutex};
        while (begun < count && !error) {
            try {
                do_one(lock);
            } catch (...) {
                if (!lock) lock.lock();
                error = std::current_exception();
            }
            taken_one.notify_all();
            taken_one.wait(lock, [&] { return done.size() < most_waiting || error; });
        }
    };
    {
        std::vector<std::jthread> others;
        while (others.size() + 1 < std::min<std::size_t>(jobs, count)) others.emplace_back(serve);
        serve();
    }
    if (error) std::rethrow_exception(error);
}

}  // namespace sortie
