#pragma once

#include "shared/nav/air_query.hpp"
#include "shared/nav/nav_query.hpp"
#include "sim/agents/crowd.hpp"
#include "sim/stage.hpp"

namespace sortie {

/// One asking of a position query.
struct PositionQuery {
    const QueryDef& def;
    const Identity& asker;
    Vec3 position;  ///< Of the asker's feet, as are the centre and the answer.
    Vec3 centre;
    float turn = 0;  ///< Degrees by which the points are turned, so that no two askings are alike.
    const Crowd& crowd;
    const Stage& stage;
};

std::optional<Vec3> find_ground(const PositionQuery& query, NavQuery& nav);
std::optional<Vec3> find_air(const PositionQuery& query, const AirQuery& air);

}  // namespace sortie
