#pragma once

#include "shared/client/round.hpp"
#include "sim/world.hpp"

namespace sortie::viewer {

/// One who is `dead` has a respawn coming, and one who is `out` has none.
SORTIE_ENUM(Life, waiting, up, down, dead, out);

/// How one seat's player is faring.
struct Fate {
    Life life = Life::waiting;
    /// They bleed out, or their respawn delay ends, at this tick. It is zero if that is not known.
    Tick until = 0;
};
SORTIE_FIELDS(Fate, life, until);

using Fates = std::array<Fate, max_seats>;

Fates fates_in(const World& world);

/// Works the fates of one round out from its events, since a client is not told of the timers.
class FateTracker {
public:
    void hear(const ReliableEvents& reliable_events, const Round& round);
    /// Call it after each update of the client.
    void note(const Round& round);
    const Fates& fates() const { return fates_; }

private:
    struct Loss {
        Tick tick = 0;
        std::uint8_t seat = 0;
    };

    void judge_losses(const Round& round);

    Fates fates_;
    std::array<Tick, max_seats> downed_at_{};
    std::array<Fate, max_seats> last_death_;
    std::vector<Loss> unjudged_;
    // The team had so many respawns at this tick, which is the last at which it had any.
    std::int32_t respawns_ = 0;
    Tick respawns_seen_at_ = 0;
};

}  // namespace sortie::viewer
