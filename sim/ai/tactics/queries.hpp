#pragma once

#include "shared/nav/air_query.hpp"
#include "shared/nav/nav_query.hpp"
#include "sim/agents/crowd.hpp"
#include "sim/stage.hpp"

namespace sortie {

/// One agent's request for a position to move to.
struct PositionQuery {
    const QueryDef& def;
    const Identity& asker;
    /// This is at the asker's feet. The centre and the answer are at foot level too.
    Vec3 position;
    Vec3 centre;
    /// The points are turned by this many degrees, so that no two requests are alike.
    float turn = 0;
    const Crowd& crowd;
    const Stage& stage;
};

std::optional<Vec3> find_ground(const PositionQuery& query, NavQuery& nav);
std::optional<Vec3> find_air(const PositionQuery& query, const AirQuery& air);

}  // namespace sortie
