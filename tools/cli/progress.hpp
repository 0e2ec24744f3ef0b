#pragma once

#include <chrono>
#include <cstdio>
#include <functional>
#include <string>

#include <fmt/core.h>
#include <unistd.h>

namespace sortie {

inline constexpr const char* clear_line = "\r\x1b[K";

/// A count of seconds on stderr. On a terminal it is wiped at the end of the scope; elsewhere, a
/// long run gets a line now and then.
class ProgressLine {
public:
    explicit ProgressLine(double total_seconds) : total_(total_seconds) {}
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() {
        if (on_terminal_ && shown_ >= 0) std::fputs(clear_line, stderr);
    }

    /// `detail` is asked for the rest of the line, when there is a new one.
    void show(std::chrono::microseconds elapsed, const std::function<std::string()>& detail) {
        const auto seconds = std::chrono::floor<std::chrono::seconds>(elapsed).count();
        constexpr int seconds_between_log_lines = 10;
        if (seconds == shown_) return;
        shown_ = seconds;
        if (on_terminal_) {
            fmt::print(stderr, "{}playing: {} of {:g} s; {}\r", clear_line, seconds, total_,
                       detail());
        } else if (seconds > 0 && seconds % seconds_between_log_lines == 0 && total_ > 30) {
            fmt::print(stderr, "playing: {} of {:g} s; {}\n", seconds, total_, detail());
        }
    }

private:
    double total_;
    bool on_terminal_ = isatty(STDERR_FILENO) != 0;
    std::int64_t shown_ = -1;
};

}  // namespace sortie
