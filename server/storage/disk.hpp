#pragma once

#include <functional>
#include <memory>
#include <thread>

#include "shared/net/transport/datagram.hpp"

namespace sortie {

/// Does the server's writing on a thread of its own, in order, so that no disk holds up a tick.
class Disk {
public:
    static constexpr std::size_t most_waiting_bytes = 256U << 20U;

    /// It takes no more work while any has waited for `patience` by the clock. With no clock there
    /// is no thread, and each job is done as it is posted.
    Disk(Time patience, std::function<Time()> clock);
    Disk(const Disk&) = delete;
    Disk& operator=(const Disk&) = delete;
    /// Work that is still stuck is abandoned, so it must own all that it uses.
    ~Disk();

    /// False, and the job is dropped, if too much is waiting. It must not throw.
    bool post(std::size_t bytes, std::function<void()> job);
    /// False if the work stops advancing before it is done.
    bool wait_until_idle();

private:
    struct Queue;

    std::shared_ptr<Queue> queue_;
    std::thread thread_;
};

}  // namespace sortie
