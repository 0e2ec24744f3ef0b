#pragma once

// The navmesh knows nothing of jumps, drops and ledges. So whether a player can get back to play is
// found by trying moves with the rules that move them.

#include <functional>
#include <optional>

#include "shared/nav/nav_query.hpp"
#include "sim/mode/foothold.hpp"
#include "sim/stage.hpp"

namespace sortie {

/// Tells where one kind of agent can go on a level.
struct Mobility {
    const AgentDef& def;
    const NavQuery& nav;
    const Stage& stage;

    /// Gives the position at which the body would come to rest if it were left to fall.
    Vec3 landing_of(Body body) const;
    /// Gives the navmesh location that feet at this position stand on, or right beside.
    std::optional<NavPoint> ground_at(Vec3 feet) const;
};

enum class EscapeVerdict : std::uint8_t { searching, may_get_back, trapped };

/// Tells whether an island of the navmesh is part of the level's play.
using IslandTest = std::function<bool(std::uint32_t island)>;

/// Tries a few more moves. The first call starts from `feet`. A search that would need more than
/// its limit of probes gives the player the benefit of the doubt.
EscapeVerdict continue_search(EscapeSearch& search, Vec3 feet, const Mobility& mobility,
                              const IslandTest& is_in_play);

}  // namespace sortie
