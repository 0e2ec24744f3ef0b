#pragma once

#include <mutex>
#include <set>
#include <string>

#include "sim/match.hpp"

namespace sortie {

/// Prints to stderr what the scripts of some matches print, and each of their errors once. Several
/// threads may share it.
class ScriptConsole {
public:
    static constexpr std::size_t most_errors = 32;
    static constexpr std::size_t most_prints = 1000;

    /// Call it after each step.
    void watch(const Match& match);

private:
    std::mutex mutex_;
    std::set<std::string> errors_;
    std::size_t prints_ = 0;
};

/// Says on stderr how many handlers failed, if any did, and returns whether none did.
bool check_script_errors(std::int64_t count);

}  // namespace sortie
