#pragma once

#include <span>

#include "shared/content/definitions.hpp"
#include "shared/rules/agents/hitbox.hpp"
#include "shared/rules/agents/intent.hpp"
#include "shared/rules/match_rules.hpp"

namespace sortie {

class Collision;

struct AimDef {
    Real<1, 1000> range = 100;          ///< Of the look ray.
    Real<0, 10> obstacle_distance = 1;  ///< The level is an obstacle when it is nearer than this.
    Real<0, 1000> assist_range = 30;    ///< Of lock-on and of twin-stick aim.
    Real<0, 180> lock_cone = 20;        ///< Degrees from the aim within which a lock is taken.
    Real<0, 1> skill = 0;               ///< The share of the spread that a player is spared.
    Real<0, 89> least_spread = 1;       ///< Degrees, for an NPC.
};
SORTIE_FIELDS(AimDef, range, obstacle_distance, assist_range, lock_cone, skill, least_spread);

struct AimState {
    Aim aim;  ///< The last that it had.
    EntityId lock;
    bool lock_held = false;
    bool facing_obstacle = false;
};
SORTIE_FIELDS(AimState, aim, lock, lock_held, facing_obstacle);

/// One agent's outlook in one tick.
struct AimContext {
    const Identity& self;
    Vec3 eye;
    std::span<const Hitbox> figures;
    const Collision& level;
    const MatchRules& rules;

    bool is_foe(const Hitbox& hitbox) const { return rules.are_hostile(self, hitbox); }
    /// The first thing within `range`. It passes through whatever the agent's shots would.
    LookHit cast(Aim aim, float range) const;
};

/// Turns the intent's aim by the stick or the lock, and casts the look ray along it.
void look(AimState& aim_state, Intent& intent, const AimDef& def, const AimContext& aim_context);

}  // namespace sortie
