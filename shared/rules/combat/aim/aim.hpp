#pragma once

#include <span>

#include "shared/content/definitions.hpp"
#include "shared/rules/agents/hitbox.hpp"
#include "shared/rules/agents/intent.hpp"
#include "shared/rules/match_rules.hpp"

namespace sortie {

class Collision;

struct AimDef {
    /// The length of the ray that finds what is under its crosshair, in metres.
    Real<1, 1000> range = 100;
    /// The cue `obstacle_faced` comes when the level is nearer ahead than this many metres.
    Real<0, 10> obstacle_distance = 1;
    /// The reach of lock-on and of twin-stick aim, in metres.
    Real<0, 1000> assist_range = 30;
    /// Lock-on takes an enemy within this many degrees of the aim.
    Real<0, 180> lock_cone = 20;
    /// The share of a weapon's spread that it is spared as a player.
    Real<0, 1> skill = 0;
    /// The least spread that it shoots with as an NPC, in degrees.
    Real<0, 89> least_spread = 1;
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
