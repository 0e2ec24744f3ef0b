#pragma once

#include "shared/level/ladders.hpp"
#include "shared/rules/agents/climbing/glide.hpp"
#include "shared/rules/agents/movement.hpp"

namespace sortie {

struct ClimbDef {
    /// Whether a jump at an obstacle climbs onto it.
    bool obstacles = true;
    /// The lowest obstacle that it climbs, in metres above its feet.
    Real<0.1, 10> min_height = 0.6F;
    /// The highest obstacle that it climbs, in metres above its feet.
    Real<0.1, 10> max_height = 2;
    /// The least slope of a face that it climbs, in degrees. At 90 a face is upright.
    Real<30, 120> min_slope = 60;
    /// The greatest slope of a face that it climbs, in degrees. Beyond 90 a face overhangs.
    Real<30, 120> max_slope = 100;
    /// Its aim must be within this many degrees of straight at the obstacle.
    Real<0, 80> facing_angle = 45;
    /// The obstacle must be within this many metres of the side of its capsule.
    Real<0, 3> reach = 0.5F;
    /// How fast it climbs an obstacle, in m/s.
    Real<0.1, 20> speed = 3;

    /// Whether it climbs ladders, and its routes take them.
    bool ladders = true;
    /// How fast it climbs a ladder, in m/s.
    Real<0.1, 20> ladder_speed = 3;
    /// To mount a ladder, it must move within this many degrees of straight at it.
    Real<0, 80> ladder_angle = 50;
    /// It mounts a ladder that is within this many metres of the side of its capsule.
    Real<0, 3> ladder_reach = 0.2F;
    /// Takes the place of `ladder_reach` while it jumps. NPCs always mount in this way.
    Real<0, 3> ladder_lunge = 1.3F;
    /// The speed at which it jumps off a ladder, in m/s.
    Real<0, 20> ladder_kick = 3;

    /// Whether its routes take the drops, jumps and clambers that the bake finds.
    bool leaps = false;
    /// The longest fall that its routes take, in metres.
    Real<0, 1000> max_drop = 6;

    std::string fault() const {
        if (min_height > max_height) return "min_height must not be more than max_height";
        return min_slope > max_slope ? "min_slope must not be more than max_slope" : "";
    }
};
SORTIE_FIELDS(ClimbDef, obstacles, min_height, max_height, min_slope, max_slope, facing_angle,
              reach, speed, ladders, ladder_speed, ladder_angle, ladder_reach, ladder_lunge,
              ladder_kick, leaps, max_drop);

SORTIE_ENUM(TraversalKind, none, obstacle, ladder);
SORTIE_ENUM(LadderPhase, mounting, rungs, dismounting);

/// Fixed in size, since a client is sent its own. Any value in it is safe to step.
struct Traversal {
    TraversalKind kind = TraversalKind::none;
    bool climbable = false;  ///< A jump would now start an obstacle climb.
    LadderPhase phase = LadderPhase::mounting;
    std::uint16_t ladder = 0;  ///< Its index in the terrain.
    bool jump_held = false;    ///< The jump that mounted a ladder must not also leave it.
    Glide glide;               ///< Over an obstacle, or onto or off a ladder.
};
SORTIE_FIELDS(Traversal, kind, climbable, phase, ladder, jump_held, glide);

/// Starts, continues or ends a climb. True if that took the place of this tick's walking.
bool traverse(Body& body, Traversal& traversal, const Intent& intent, const BodyDef& def,
              const ClimbDef& climb, const Terrain& terrain, const MatchRules& rules);

}  // namespace sortie
