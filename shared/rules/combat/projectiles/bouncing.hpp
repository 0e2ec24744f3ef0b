#pragma once

#include "shared/rules/combat/projectiles/flight.hpp"

namespace sortie {

/// The state of a projectile that survives walls. It follows from its launch and the level alone,
/// so any client can work it out.
struct BounceState {
    std::uint32_t projectile = 0;
    Vec3 position;  ///< Its next sweep starts here.
    Vec3 stride;    ///< That sweep covers this much.
    std::uint8_t bounces = 0;
    bool resting = false;

    static BounceState of(const Projectile& projectile, const ProjectileDef& def,
                          const MatchRules& rules);

    Sweep sweep(float radius) const { return Flight::chord(position, position + stride, radius); }
    /// Tells whether the next wall would leave it in flight or at rest.
    bool survives_wall(const ProjectileDef& def) const {
        return def.fuse || (def.bounce && std::cmp_less(bounces, def.bounce->times.value));
    }
    /// Moves on by a tick, or to the wall that its sweep meets, which it must survive.
    void advance(const std::optional<Hit>& wall, const ProjectileDef& def, const MatchRules& rules,
                 const Collision& level);
};
SORTIE_FIELDS(BounceState, projectile, position, stride, bounces, resting);

}  // namespace sortie
