#pragma once

#include <chrono>
#include <cstdio>

#include <fmt/core.h>
#include <unistd.h>

namespace sortie {

/// A count of seconds on stderr, if that is a terminal. It is wiped at the end of the scope.
class ProgressLine {
public:
    explicit ProgressLine(double total_seconds) : total_(total_seconds) {}
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() {
        if (shown_ >= 0) std::fputs(clear_line, stderr);
    }

    void show(std::chrono::microseconds elapsed) {
        const auto seconds = std::chrono::floor<std::chrono::seconds>(elapsed).count();
        if (!on_terminal_ || seconds == shown_) return;
        shown_ = seconds;
        fmt::print(stderr, "{}playing: {} of {:g} s\r", clear_line, seconds, total_);
    }

private:
    static constexpr const char* clear_line = "\r\x1b[K";

    double total_;
    bool on_terminal_ = isatty(STDERR_FILENO) != 0;
    std::int64_t shown_ = -1;
};

}  // namespace sortie
