#pragma once

#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "server/counters.hpp"
#include "server/log.hpp"

namespace sortie {

/// The threads that step matches and write files report here. The server's own thread
/// collects it, so the log and the counters need no lock of their own.
class Journal {
public:
    static constexpr std::size_t most_lines =
        4096;  ///< It holds this many between two collections.

    void log(LogLevel level, std::string line) {
        const std::scoped_lock lock{mutex_};
        if (lines_.size() < most_lines) {
            lines_.emplace_back(level, std::move(line));
        } else {
            ++counts_.log_lines_dropped;
        }
    }

    void count(std::uint64_t ServerCounters::* counter, std::uint64_t amount = 1) {
        if (amount == 0) return;
        const std::scoped_lock lock{mutex_};
        counts_.*counter += amount;
    }

    void collect(const Log& to_log, ServerCounters& totals) {
        std::unique_lock lock{mutex_};
        for_each_field<ServerCounters>([&](std::string_view /*name*/, auto counter) {
            totals.*counter += std::exchange(counts_.*counter, 0);
        });
        const auto lines = std::exchange(lines_, {});
        lock.unlock();
        for (const auto& [level, line] : lines) to_log(level, line);
    }

private:
    std::mutex mutex_;
    std::vector<std::pair<LogLevel, std::string>> lines_;
    ServerCounters counts_;
};

}  // namespace sortie
