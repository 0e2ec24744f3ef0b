#pragma once

#include <algorithm>
#include <cstdint>

#include "shared/rules/match_rules.hpp"
#include "sim/events.hpp"

namespace sortie {

/// Slow motion: for a moment after a fine kill, a match sits out some of the server's ticks.
/// The simulation never knows.
class Pacing {
public:
    /// Returns whether the match steps in this tick of the server's.
    bool take_turn() {
        credit_ += percent_;
        if (credit_ < 100) return false;
        credit_ -= 100;
        return true;
    }

    void note_step(const Events& events, const MatchRules& rules) {
        const bool cued = std::ranges::count(events.cue, CueKind::slow_motion, &Cue::kind) > 0;
        left_ = cued ? rules.slow_motion_time.ticks : std::max(left_ - 1, 0);
        percent_ = left_ > 0 ? math::round_to_int(100 * rules.slow_motion) : 100;
    }

    std::uint8_t percent() const { return static_cast<std::uint8_t>(percent_); }

private:
    int percent_ = 100;
    int credit_ = 0;
    Ticks left_ = 0;
};

}  // namespace sortie
