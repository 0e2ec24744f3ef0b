#pragma once

#include <map>

#include "shared/client/projectiles.hpp"
#include "shared/core/table.hpp"

namespace sortie {

/// Homing projectiles. Each is flown exactly as far as the server has told of its target, and
/// shown further on, as if that stood still. What the guess got wrong fades out.
class HomingShots {
public:
    explicit HomingShots(const Airspace& air) : air_(air) {}

    /// `guess` is the client's own prediction of it, which it takes over from without a jump.
    void add(const Projectile& projectile, EntityId target, const FlownProjectile* guess);
    void stop(const ProjectileHit& hit);
    /// Reads the reliable events, which are complete up to `tick`.
    void read(const ReliableEvents& reliable_events, Tick tick);
    void advance_through(Tick tick);
    void list(std::vector<SeenProjectile>& seen) const;

private:
    struct Entry {
        Tick launched = 0;
        FlownProjectile sure;
        FlownProjectile shown;
        Vec3 error;         ///< This leads from its estimated position to where it is drawn.
        bool fresh = true;  ///< It has not been drawn yet, so no error needs hiding.
    };

    void take_homing_state(const Timed<HomingState>& told);
    void run_sure(Tick tick);
    Strike step(FlownProjectile& flown) const;

    Airspace air_;
    std::map<std::uint32_t, Entry> by_id_;
    Table<Point> targets_;
    Tick told_ = 0;
};

}  // namespace sortie
