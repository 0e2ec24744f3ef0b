#pragma once

#include <vector>

#include "shared/rules/agents/movement.hpp"
#include "shared/rules/combat/weapons/arsenal.hpp"
#include "shared/rules/combat/weapons/shot.hpp"

namespace sortie {

struct AgentDef;

/// With anything nearer than this under the crosshair, there is no shot.
inline constexpr float nearest_shot = 1;
/// Beyond this, a shot goes straight from the muzzle to what is under the crosshair.
inline constexpr float full_convergence = 5;

struct Shooter {
    const Identity& who;
    const Body& body;
    const Collision& level;
    float bloom = 0;        ///< These degrees are added to the spread.
    float spread_stat = 1;  ///< This multiplies the sum.
};

/// Degrees from the aim to the edge of the cone.
float spread_of(const Arsenal& arsenal, const WeaponDef& weapon, const Shooter& shooter,
                const Content& content);

/// Adds a shot for each pellet. Spread is drawn from the shot's key, not from a stream of the
/// match, so the shooter's client draws the same.
void discharge(Gear& gear, const WeaponDef& weapon, Shot shot, float spread,
               std::vector<Shot>& shots);

/// Whether pulling the trigger in this tick, after handle_weapon, would fire.
bool is_ready(const Arsenal& arsenal, const Content& content);

/// One tick of the trigger, after handle_weapon and the look ray.
void pull_trigger(Arsenal& arsenal, const Intent& intent, const Shooter& shooter,
                  const Content& content, std::vector<Shot>& shots);

}  // namespace sortie
