#include "server/thread_handle.hpp"

#ifdef __linux__
#include <ctime>

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace sortie {

#ifdef __linux__

ThreadHandle::ThreadHandle() : id_(gettid()) {
    pthread_getcpuclockid(pthread_self(), &clock_);
}

Time ThreadHandle::cpu_time() const {
    timespec time{};
    clock_gettime(clock_, &time);
    return std::chrono::seconds{time.tv_sec} +
           std::chrono::floor<Time>(std::chrono::nanoseconds{time.tv_nsec});
}

void ThreadHandle::lower_priority() const {
    // This leaves it a third of another thread's share, so a busy machine does not starve it.
    constexpr int steps = 5;
    setpriority(PRIO_PROCESS, id_, getpriority(PRIO_PROCESS, id_) + steps);
}

#else

// Elsewhere a server runs only inside a game, which gives it no threads to tell apart.
ThreadHandle::ThreadHandle() = default;
Time ThreadHandle::cpu_time() const {
    return {};
}
void ThreadHandle::lower_priority() const {}

#endif

}  // namespace sortie
