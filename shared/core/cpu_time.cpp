#include "shared/core/cpu_time.hpp"

#ifdef _WIN32
#include <boost/winapi/get_current_thread.hpp>
#include <boost/winapi/get_thread_times.hpp>
#else
#include <ctime>
#endif

namespace sortie {

double thread_cpu_seconds() {
#ifdef _WIN32
    namespace windows = boost::winapi;
    windows::FILETIME_ created{}, ended{}, kernel{}, user{};
    windows::GetThreadTimes(windows::GetCurrentThread(), &created, &ended, &kernel, &user);
    return (user.dwHighDateTime * 0x1p32 + user.dwLowDateTime) / 1e7;
#else
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
#endif
}

}  // namespace sortie
