#pragma once

#include <span>

#include "shared/client/agent_tracks.hpp"
#include "shared/client/projectiles.hpp"
#include "shared/core/prefetch.hpp"
#include "shared/net/transport/datagram.hpp"
#include "shared/rules/combat/strikes.hpp"

namespace sortie {

/// The client's own shots: shown at once, then matched with the server's by key, or withdrawn.
/// Each is kept until both ends have said what it hit, so that the two can be compared.
class OwnShots {
public:
    static constexpr std::size_t most = 16'384;
    static constexpr Time ghost_after = std::chrono::seconds{2};

    explicit OwnShots(const Airspace& air) : air_(air) {}

    void predict(const Launch& launch, EntityId target, Tick view_tick, Time now);
    /// Moves unconfirmed shots onto a better prediction of their launches, which are in the order
    /// fired. A homing shot keeps its homing state.
    void revise(std::span<const Launch> launches);

    /// Flies each shot for a tick, against the agents as the server will rewind them for it.
    void advance(const AgentTracks& agents, const Table<PropView>& props);

    /// Gives the prediction that it matches, if any. One that homes is then the caller's to fly.
    std::optional<FlownProjectile> confirm(const Projectile& projectile);
    void note_hit(const ProjectileHit& hit);
    void note_death(const Timed<Death>& death);

    /// The server has told everything up to `tick`, and every shot of inputs up to `applied`.
    void settle(Tick tick, std::uint32_t applied);

    /// Gives up on shots that the server has said nothing about for too long.
    void expire(Time now);

    /// At the end of a round, whatever is unanswered never will be.
    void withdraw_unconfirmed();

    std::size_t unsettled() const { return shots_.size(); }
    void list(std::vector<SeenProjectile>& seen) const;

    void prefetch(int wave) const { prefetch_owned(wave, shots_); }

private:
    struct OwnShot {
        FlownProjectile flown;
        Launch first_guess;  ///< The error is measured from this, even after a revision.
        Tick view_tick = 0;
        Time fired{};
        std::optional<Projectile> confirmed;
        std::vector<Piercing> passed;
        EntityId seen_hit;  ///< This and the next are the first thing hit at each end.
        EntityId server_hit;
        bool stopped_by_server = false;
        std::optional<Tick> seen_hit_died;

        bool awaits(const Launch& launch) const;
    };

    void fly(OwnShot& shot, std::span<const SeenAgent> targets, const Table<PropView>& props) const;
    void compare_hits(const OwnShot& shot, Tick launched);

    Airspace air_;
    std::vector<OwnShot> shots_;
};

}  // namespace sortie
