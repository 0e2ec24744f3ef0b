#pragma once

#include "shared/nav/nav_query.hpp"

namespace sortie {

/// Steers a player's body, which is not bound to the navmesh, along a route on it.
class Walker {
public:
    /// The direction to walk in; zero at the end of the route, or with no route. Call it each tick.
    Vec3 heading(NavQuery& nav, Vec3 position, Vec3 goal);

private:
    Corridor corridor_;
    Vec3 planned_goal_;
    int calls_until_plan_ = 0;
};

}  // namespace sortie
