#pragma once

#include <optional>

#include "shared/core/quantised.hpp"
#include "shared/core/tick.hpp"
#include "shared/rules/agents/identity.hpp"

namespace sortie {

struct PatternDef;
struct ProjectileDef;
struct SalvoDef;

/// One pellet leaving a weapon, after spread. The projectile rules turn it into launches.
struct Shot {
    /// The pellet of a shot that no client predicts, so that it matches none.
    static constexpr std::uint8_t unpredicted = 255;
    /// The pellet of a player's ability, which may leave in the same tick as their weapon's.
    static constexpr std::uint8_t of_ability = 254;

    Identity owner;
    Vec3 origin;
    Aim aim;
    EntityId target;  ///< What the shooter had in its sights, for a projectile that homes.
    Vec3 aim_point;   ///< Where its crosshair was, for one that arcs.
    DefId<ProjectileDef> projectile;
    std::optional<DefId<SalvoDef>> wave;       ///< Fire this shape of them, and not just one.
    std::optional<DefId<PatternDef>> pattern;  ///< Or start this.
    std::uint32_t sequence = 0;
    std::uint8_t pellet = 0;
    std::uint8_t rewind = 0;
    bool scoped = false;
};

}  // namespace sortie
