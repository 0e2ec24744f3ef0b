#pragma once

#include "shared/client/own_shots.hpp"
#include "shared/rules/notices.hpp"
#include "shared/rules/weapons/shot.hpp"

namespace sortie {

/// Every projectile that a client flies: its own, and everyone else's.
class Shots {
public:
    Shots(std::uint8_t seat, const Content& content, const Collision& level, ClientReport& report)
        : seat_(seat),
          content_(content),
          own_(content, level, report),
          remote_(content, level, report) {}
    Shots(const Shots&) = delete;
    Shots& operator=(const Shots&) = delete;
    ~Shots() { own_.withdraw_unconfirmed(); }

    void predict(const Shot& shot, Tick view_tick, Time now) {
        own_.predict(launch_of(shot, content_), view_tick, now);
    }

    /// They tell everything up to `tick`, and every shot of the inputs up to `applied`.
    void read(const Notices& notices, Tick tick, std::uint32_t applied) {
        for (const Projectile& projectile : notices.launches) {
            const bool own = seat_ != no_seat && projectile.launch.owner.seat == seat_;
            if (!own || !own_.confirm(projectile)) remote_.add(projectile);
        }
        for (const Timed<ProjectileHit>& hit : notices.hits) {
            own_.note_hit(hit.event);
            remote_.note_hit(hit);
        }
        for (const Timed<Death>& death : notices.deaths) own_.note_death(death);
        own_.settle(tick, applied);
    }

    /// Call it once for each of the client's ticks.
    void advance_own(const AgentTracks& agents) { own_.advance(agents); }

    /// Call it after a frame's ticks.
    void advance_others(Tick predicted_tick, const AgentTracks& /*agents*/, Time now) {
        remote_.advance_through(predicted_tick);
        own_.expire(now);
    }

    std::vector<SeenProjectile> list() const {
        std::vector<SeenProjectile> seen;
        own_.list(seen);
        remote_.list(seen);
        return seen;
    }

    std::size_t unsettled() const { return own_.unsettled(); }

private:
    std::uint8_t seat_;
    const Content& content_;
    OwnShots own_;
    RemoteProjectiles remote_;
};

}  // namespace sortie
