#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "shared/client/report.hpp"
#include "shared/rules/combat/projectiles/bouncing.hpp"
#include "shared/rules/combat/projectiles/flight.hpp"
#include "shared/rules/content.hpp"
#include "shared/rules/reliable_events.hpp"

namespace sortie {

struct SeenProjectile {
    Launch launch;
    Vec3 position;
    Ticks age = 0;
    bool predicted = false;  ///< This client's own shot, shown before the server knew of it.
    std::optional<std::uint32_t> id;  ///< This is the server's id, once that is known.
    std::optional<Vec3> stride;       ///< This is set if the launch no longer gives it.
};

/// What a client flies projectiles with.
struct Airspace {
    const Content& content;
    const Collision& level;
    ClientReport& report;

    void tell_impact(const Launch& launch, Vec3 position, EntityId agent = {}) const {
        if (report.callbacks.impact) report.callbacks.impact({launch, position, agent});
    }

    bool is_full(std::size_t count) const {
        return std::cmp_greater_equal(count, content.match.max_projectiles.value);
    }
};

/// A projectile that the client flies, with the server's functions.
struct FlownProjectile {
    FlownProjectile(const Launch& from, const Content& content, Tick seen = 0);
    FlownProjectile(const Projectile& projectile, const Content& content)
        : FlownProjectile(projectile.launch, content, projectile.tick - projectile.launch.rewind) {}

    const ProjectileDef& def(const Content& content) const {
        return content.projectile[launch.def];
    }
    Vec3 position(const Content& content) const;
    /// Gives its next step, if it homes or bounces.
    std::optional<Vec3> own_stride() const {
        if (course) return course->stride;
        return bounce ? std::optional{bounce->stride} : std::nullopt;
    }
    Sweep sweep(const Content& content) const;

    /// Flies one tick against the level. `strike` is what it has hit among agents and props.
    /// Gives what ended it, if anything did.
    Strike advance(Strike strike, const Airspace& air);
    /// Tells of the impact, unless it has ended already.
    void end_at(EntityId agent, Vec3 position, const Airspace& air);

    Launch launch;
    Flight flight;
    std::optional<HomingState> course;  ///< Only a homing projectile has this state.
    std::optional<BounceState> bounce;  ///< Only one that survives walls has this.
    Tick first_seen = 0;  ///< Its first sweep meets the movers as they were at this tick.
    Ticks life;
    Ticks age = 0;
    Ticks clear_until = 0;
    bool ended = false;
};

/// Other agents' projectiles that follow from their launches alone. They are shown at the tick
/// that the client's own agent has reached, so one that is dodged on screen is dodged on the
/// server.
class RemoteProjectiles {
public:
    explicit RemoteProjectiles(const Airspace& air) : air_(air) {}

    /// A projectile beyond the pack's limit is ignored.
    void add(const Projectile& projectile);
    void stop(const ProjectileHit& hit);
    void advance_through(Tick tick);
    void list(std::vector<SeenProjectile>& seen) const;

private:
    struct Entry {
        Tick launched = 0;
        FlownProjectile flown;
    };

    Airspace air_;
    std::map<std::uint32_t, Entry> by_id_;
};

}  // namespace sortie
