#include "server/script_log.hpp"

#include <fmt/format.h>

#include "shared/core/text.hpp"

namespace sortie {
namespace {

std::string as_log_line(std::string_view text) {
    return printable(text.substr(0, ScriptLog::longest_line));
}

}  // namespace

void ScriptLog::note(const Events& events, std::uint64_t match, Tick tick, Time now) {
    if (events.script_error.empty() && events.script_print.empty()) return;
    const std::scoped_lock lock{mutex_};
    for (const ScriptError& error : events.script_error) {
        if (is_new(error)) log_error(error, match, tick);
    }
    std::size_t dropped = events.script_print.size();
    for (const std::string& text : events.script_print) {
        if (!printed_.allows(now, prints)) break;
        printed_.charge(now, prints);
        --dropped;
        journal_.log(LogLevel::info, fmt::format("match {} printed: {}", match, as_log_line(text)));
    }
    journal_.count(&ServerCounters::log_lines_dropped, dropped);
}

void ScriptLog::forget_errors() {
    const std::scoped_lock lock{mutex_};
    logged_.clear();
    errors_logged_ = 0;
}

bool ScriptLog::is_new(const ScriptError& error) {
    if (errors_logged_ == most_errors) return false;
    std::set<std::string>& messages = logged_[error.handler.substr(0, longest_line)];
    return messages.size() < most_errors_per_handler &&
           messages.insert(error.message.substr(0, longest_line)).second;
}

void ScriptLog::log_error(const ScriptError& error, std::uint64_t match, Tick tick) {
    journal_.log(LogLevel::error,
                 fmt::format("script error in match {} at tick {}: {} (in {})", match, tick,
                             as_log_line(error.message), as_log_line(error.handler)));
    std::string_view rest = error.traceback;
    for (std::size_t lines = 0; lines < most_traceback_lines && !rest.empty(); ++lines) {
        if (rest.front() == '\n') rest.remove_prefix(1);
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(line.size());
        journal_.log(LogLevel::error, "  " + as_log_line(line));
    }
    if (++errors_logged_ == most_errors)
        journal_.log(LogLevel::warning, "further script errors are counted, and not logged");
}

}  // namespace sortie
