#pragma once

#include <functional>
#include <memory>
#include <thread>

#include "shared/net/transport/datagram.hpp"

namespace sortie {

/// Does writing on a thread of its own, in order, so that no disk or pipe holds up a tick.
class WriteQueue {
public:
    /// It takes no more work while `most_bytes` wait, or any has waited for `patience` by the
    /// clock. With no clock there is no thread, and each job is done as it is posted.
    WriteQueue(std::size_t most_bytes, Time patience, std::function<Time()> clock);
    WriteQueue(const WriteQueue&) = delete;
    WriteQueue& operator=(const WriteQueue&) = delete;
    /// Work that is still stuck is abandoned, so it must own all that it uses.
    ~WriteQueue();

    /// Returns false, and drops the job, if too much is waiting. The job must not throw.
    bool post(std::size_t bytes, std::function<void()> job);
    /// Takes the job however much is waiting, so the caller must bound how many it posts.
    void post_always(std::function<void()> job);
    /// Returns false if the work stops advancing before it is done.
    bool wait_until_idle();

private:
    struct Queue;

    std::shared_ptr<Queue> queue_;
    std::thread thread_;
};

}  // namespace sortie
