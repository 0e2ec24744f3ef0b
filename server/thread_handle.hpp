#pragma once

#include "shared/net/transport/datagram.hpp"

namespace sortie {

/// Stands for the thread that made it. Any thread may use it while that one lives.
class ThreadHandle {
public:
    ThreadHandle();

    Time cpu_time() const;
    /// From now on, the system favours the process's other threads over this one.
    void lower_priority() const;

private:
    int id_ = 0;
    int clock_ = 0;
};

}  // namespace sortie
