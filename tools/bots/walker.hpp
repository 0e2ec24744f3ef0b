#pragma once

#include "shared/nav/nav_graph.hpp"
#include "shared/nav/nav_query.hpp"

namespace sortie {

/// Steers a player's body, which is not bound to the navmesh, along a route on it.
class Walker {
public:
    /// The direction to walk in; zero at the end of the route, or with no route. Call it each tick.
    Vec3 heading(NavQuery& nav, Vec3 position, Vec3 goal);
    /// Whether it is on the ladder of its route, or about to be.
    bool is_near_ladder(Vec3 position) const {
        return crossing_ || (corridor_.link != 0 && distance(position, corridor_.end) < 3);
    }

private:
    /// A ladder that it is on, or stepping onto.
    struct Crossing {
        NavLink link;
        float least_gap = Box::huge;  ///< This is the nearest that it has come to the far end.
        int calls_without_gain = 0;
    };

    /// Gives the direction along the ladder, or nothing once it is across or has given up.
    std::optional<Vec3> keep_crossing(Crossing& crossing, Vec3 position);

    std::optional<Crossing> crossing_;
    int calls_without_ladders_ = 0;
    Corridor corridor_;
    Vec3 planned_goal_;
    int calls_until_plan_ = 0;
};

}  // namespace sortie
