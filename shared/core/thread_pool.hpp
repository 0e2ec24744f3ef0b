#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace sortie {

/// Shares batches of jobs among some threads, of which the caller's is one.
class ThreadPool {
public:
    using Job = std::function<void(std::size_t index)>;

    /// The most jobs of an ordered batch that may have begun and not yet been taken.
    static constexpr std::size_t max_in_flight = 1024;

    /// Zero gives a thread for each core. A thread starts only once a batch has work for it.
    explicit ThreadPool(int threads);
    ~ThreadPool();

    /// Returns once `job` has been called with each number below `count`. If jobs throw, no more
    /// begin, and the exception of the lowest number is thrown again.
    ///
    /// Any `take` is called for each finished job, one at a time and in order.
    void run(std::size_t count, const Job& job, const Job& take = {});

    /// Hands the result of each `work(index)` to `take`, in the order of the indices.
    template <class Work, class Take>
    void map_in_order(std::size_t count, const Work& work, const Take& take) {
        std::vector<std::optional<decltype(work(count))>> ring(max_in_flight);
        run(
            count, [&](std::size_t index) { ring[index % max_in_flight].emplace(work(index)); },
            [&](std::size_t index) {
                if (auto result = std::exchange(ring[index % max_in_flight], {})) take(*result);
            });
    }

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace sortie
