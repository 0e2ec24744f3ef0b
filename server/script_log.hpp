#pragma once

#include <map>
#include <mutex>
#include <set>

#include "server/journal.hpp"
#include "shared/net/transport/rate_limiter.hpp"
#include "sim/events.hpp"

namespace sortie {

/// Logs the errors and the prints of all a server's scripts, within limits. It is safe to use from
/// any thread.
class ScriptLog {
public:
    static constexpr std::size_t most_errors = 256;
    /// An error's text may differ each time, and one handler must not use up the rest's share.
    static constexpr std::size_t most_errors_per_handler = 8;
    static constexpr std::size_t most_traceback_lines = 12;
    static constexpr std::size_t longest_line = 512;
    static constexpr RateLimit prints{.burst = 100, .interval = std::chrono::milliseconds{50}};

    explicit ScriptLog(Journal& journal) : journal_(journal) {}

    /// Logs what one step of a match gave.
    void note(const Events& events, std::uint64_t match, Tick tick, Time now);
    /// Lets each error be logged again, as when the pack has been reloaded.
    void forget_errors();

private:
    bool is_new(const ScriptError& error);
    void log_error(const ScriptError& error, std::uint64_t match, Tick tick);

    Journal& journal_;
    std::mutex mutex_;
    std::map<std::string, std::set<std::string>> logged_;  // These are by handler.
    std::size_t errors_logged_ = 0;
    Allowance printed_;
};

}  // namespace sortie
