#pragma once

#include <istream>

#include "shared/core/digest.hpp"
#include "sim/match_setup.hpp"

namespace sortie {

/// What a replay says of itself. Nothing is simulated, so none of it is proven.
struct ReplaySummary {
    std::uint32_t rules_version = 0;
    std::uint64_t arithmetic_fingerprint = 0;
    MatchSetup setup;
    int tick_rate = 0;
    Digest pack{};
    Digest level{};
    Tick ticks = 0;
    std::int64_t commands = 0;
    std::int64_t keyframes = 0;
    std::uint64_t hash = 0;  ///< After the last tick.
    bool complete = false;
};

/// Throws InputError if it is damaged, or ends before its first chunk does.
ReplaySummary summarise_replay(std::istream& stream);

}  // namespace sortie
