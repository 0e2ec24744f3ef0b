#include <array>
#include <csignal>
#include <tuple>

#include <fcntl.h>
#include <unistd.h>

#include "server/recovery/crash_note.hpp"

namespace sortie {
namespace {

std::array<struct sigaction, NSIG> actions_before_ours{};

void leave_crash_note(int signal, siginfo_t* info, void* /*context*/) {
    if (const char* path = CrashNote::take_file()) {
        const int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, S_IRUSR | S_IWUSR);
        if (file >= 0) std::ignore = write(file, "x", 1);
    }
    sigaction(signal, &actions_before_ours[signal], nullptr);
    // A fault happens again on return, and so keeps its address. A signal that was sent does not.
    if (info->si_code <= 0) raise(signal);
}

}  // namespace

void CrashNote::catch_crashes() {
    struct sigaction action{};
    action.sa_sigaction = leave_crash_note;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
        sigaction(signal, &action, &actions_before_ours.at(signal));
}

}  // namespace sortie
