#pragma once

#include "shared/nav/nav_graph.hpp"
#include "shared/nav/nav_query.hpp"
#include "shared/rules/crossing.hpp"

namespace sortie {

/// Steers a player's body, which is not bound to the navmesh, along a route on it.
class Walker {
public:
    /// The direction to walk in; zero at the end of the route, or with no route. Call it each tick.
    Vec3 heading(NavQuery& nav, Vec3 position, Vec3 goal);
    /// From now on its routes take the links that such a body can make.
    void allow(const LinkLimits& limits) { limits_ = limits; }
    /// Has its route planned again, without breaking off a link or a ladder.
    void plan_again() { corridor_ = {}; }
    /// Changes the intent to wait for the link of its route, or to cross it. Call it after
    /// `heading`.
    void take_link(const NavQuery& nav, const Crosser& crosser, Intent& intent);

    bool is_on_link() const { return climb_ || crossing_.link != 0; }
    /// Whether it is on a link or a ladder of its route, or about to be.
    bool is_near_link(Vec3 position) const {
        return is_on_link() || (corridor_.link != 0 && distance(position, corridor_.end) < 3);
    }

private:
    /// A ladder that it is on, or stepping onto.
    struct Climb {
        NavLink link;
        float least_gap = Box::huge;  ///< This is the nearest that it has come to the far end.
        int calls_without_gain = 0;
    };

    /// Gives the direction along the ladder, or nothing once it is across or has given up.
    std::optional<Vec3> keep_climbing(Climb& climb, Vec3 position);

    std::optional<Climb> climb_;
    Crossing crossing_;
    std::optional<LinkLimits> limits_;
    LinkRef shunned_ = 0;
    int calls_without_ladders_ = 0;
    Corridor corridor_;
    Vec3 planned_goal_;
    int calls_until_plan_ = 0;
};

}  // namespace sortie
