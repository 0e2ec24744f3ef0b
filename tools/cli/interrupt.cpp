#include "tools/cli/interrupt.hpp"

#include <atomic>
#include <csignal>

namespace sortie {
namespace {

std::atomic<bool> caught = false;

void note_interrupt(int signal) {
    caught = true;
    std::signal(signal, SIG_DFL);
}

}  // namespace

void catch_interrupts() {
    std::signal(SIGINT, note_interrupt);
    std::signal(SIGTERM, note_interrupt);
    // Under nohup, a closed terminal must not stop the server.
    if (std::signal(SIGHUP, note_interrupt) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
    // Nor must a closed log pipe, or a replay that reaches the size limit for files.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

bool interrupted() {
    return caught;
}

}  // namespace sortie
