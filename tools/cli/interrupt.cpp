#include "tools/cli/interrupt.hpp"

#include <atomic>
#include <chrono>
#include <csignal>

namespace sortie {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<bool> caught = false;
std::atomic<Clock::duration> caught_at;
std::atomic<bool> reload_requested = false;
std::atomic<bool> drain_requested = false;
std::atomic<Clock::duration> drain_requested_at;

/// A wrapper such as timeout passes one signal on twice, which is not a user insisting.
constexpr std::chrono::seconds echo{1};

void note_interrupt(int signal) {
    const Clock::duration now = Clock::now().time_since_epoch();
    if (!caught) {
        caught_at = now;
        caught = true;
    } else if (now - caught_at.load() > echo) {
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }
}

void note_termination(int signal) {
    const Clock::duration now = Clock::now().time_since_epoch();
    if (drain_requested_at.load() == Clock::duration{}) {
        drain_requested_at = now;
        drain_requested = true;
    } else if (now - drain_requested_at.load() > echo) {
        note_interrupt(signal);
    }
}

/// A closed log pipe must not stop a server, and nor must a replay that reaches the size limit.
void ignore_write_signals() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace

void catch_interrupts() {
    std::signal(SIGINT, note_interrupt);
    std::signal(SIGTERM, note_interrupt);
    // Under nohup, a closed terminal must not stop the server.
    if (std::signal(SIGHUP, note_interrupt) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
    ignore_write_signals();
}

bool interrupted() {
    return caught;
}

void catch_reload_signal() {
    std::signal(SIGHUP, [](int /*signal*/) { reload_requested = true; });
    ignore_write_signals();
}

void catch_server_signals() {
    catch_reload_signal();
    std::signal(SIGINT, note_interrupt);
    std::signal(SIGTERM, note_termination);
}

bool take_reload_request() {
    return reload_requested.exchange(false);
}

bool take_drain_request() {
    return drain_requested.exchange(false);
}

}  // namespace sortie
