#pragma once

#include <istream>

#include "shared/core/diff.hpp"
#include "sim/match.hpp"
#include "sim/score/score.hpp"

namespace sortie {

SORTIE_ENUM(ReplayStatus, ok, diverged, damaged, truncated, incompatible);

struct ReplayVerdict {
    ReplayStatus status = ReplayStatus::ok;
    std::string cause;  ///< One line, for any status but ok.

    // As far as the simulation agreed with the file. All of it comes from the simulation.
    Tick ticks = 0;
    std::uint64_t hash = 0;
    Score result;
    int tick_rate = 0;

    std::optional<Tick> first_bad_tick;
    /// At the keyframe after a divergence: the simulation on the left, the file on the right.
    std::vector<Difference> differences;
    std::optional<Tick> differences_tick;
};

/// Plays the replay from its seed, and checks every hash and keyframe.
ReplayVerdict verify_replay(std::istream& stream);

/// The match at the end of a tick, verified as far as that. Throws InputError if it cannot be.
Match replay_until(std::istream& stream, Tick tick);

}  // namespace sortie
