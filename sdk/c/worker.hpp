#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "sdk/c/standard_environment.hpp"
#include "shared/net/transport/datagram.hpp"

namespace sortie::c_api {

/// A thread that takes turn after turn. Each gives the pause before the next, and must not throw.
class Worker {
public:
    explicit Worker(std::function<Time()> turn)
        : thread_([this, turn = std::move(turn)] {
              const StandardEnvironment environment;
              while (rest(turn())) {
              }
          }) {}
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    ~Worker() {
        {
            const std::scoped_lock lock{mutex_};
            stopping_ = true;
        }
        stopped_.notify_one();
        thread_.join();
    }

private:
    bool rest(Time pause) {
        std::unique_lock lock{mutex_};
        return !stopped_.wait_for(lock, pause, [&] { return stopping_; });
    }

    std::mutex mutex_;
    std::condition_variable stopped_;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace sortie::c_api
