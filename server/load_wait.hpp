#pragma once

#include <algorithm>

namespace sortie {

/// Rations the time that a room stands still for players who are loading a new round. The budget
/// is the room's and not a client's, so that leaving and joining again cannot renew it.
class LoadWait {
public:
    static constexpr int most_seconds = 15;
    /// The room must run for this many ticks to earn back one tick of waiting.
    static constexpr int cost = 10;

    explicit LoadWait(int tick_rate) : full_(most_seconds * tick_rate * cost), credit_(full_) {}

    void begin_round() { open_ = true; }

    /// Returns whether the room waits in this tick. Once a round runs, it never waits again.
    bool wait(bool someone_is_loading) {
        open_ = open_ && someone_is_loading && credit_ >= cost;
        credit_ = open_ ? credit_ - cost : std::min(credit_ + 1, full_);
        return open_;
    }

private:
    int full_;
    int credit_;
    bool open_ = false;
};

}  // namespace sortie
