#pragma once

#include "shared/nav/nav_query.hpp"
#include "shared/rules/agents/climbing/traversal.hpp"
#include "shared/rules/crossing.hpp"
#include "sim/agents/crowd.hpp"
#include "sim/ai/navigation/bypass.hpp"
#include "sim/ai/round_robin.hpp"
#include "sim/combat/burning.hpp"

namespace sortie {

struct LadderUse {
    /// This is 1 while it mounts or climbs upwards, -1 downwards, and otherwise 0.
    std::int8_t way = 0;
    Ticks stalled = 0;
    Ticks unjostled = 0;     ///< For so long, teammates do not push it: that could put it back on.
    Tick shunned_until = 0;  ///< Until then, its routes take no ladder. Zero if they may.
};
SORTIE_FIELDS(LadderUse, way, stalled, unjostled, shunned_until);

struct LinkUse {
    Crossing crossing;
    Ticks waited = 0;  ///< It has been at a lift for this long.
    LinkRef shunned = 0;
    std::uint8_t failures = 0;  ///< After a few it takes no link at all, until they are forgotten.
    Tick forgotten = 0;
};
SORTIE_FIELDS(LinkUse, crossing, waited, shunned, failures, forgotten);

SORTIE_ENUM(Progress, going, reached, blocked);

/// A brain sets `wanted`, `goal` and `pace` each tick; the rest is navigation's.
struct Route {
    bool wanted = false;
    Vec3 goal;
    float pace = 1;

    Progress progress = Progress::going;  ///< It is blocked once it can get no nearer.
    Corridor corridor;
    Vec3 planned_from;
    Vec3 planned_goal;
    Tick next_plan = 0;  ///< The earliest tick at which a moved goal earns a new search.
    Vec3 corner;
    Tick next_corner = 0;
    /// It is at the corridor's end, which for a partial one is not the goal.
    bool arrived = false;
    LadderUse ladder;
    Bypass bypass;
    Ticks stalled = 0;
    Tick heedless_until = 0;  ///< Until then it walks through fires, having found no way past.
    LinkUse link;
    bool stale = false;  ///< A door or a wall has changed since it was planned.
    PolyRef ahead = 0;   ///< This is for `keep_from_edges`.

    /// Asks for the goal, and gives how far it had got towards that by the last tick.
    Progress head_for(Vec3 position, float share_of_speed = 1) {
        const bool same = length_squared(position - goal) <= 1;
        wanted = true;
        goal = position;
        pace = share_of_speed;
        return same ? progress : Progress::going;
    }
    void plan_afresh(Tick now) {
        corridor = {};
        next_plan = now;
        arrived = false;
    }

    bool is_planned() const { return !stale && length_squared(goal - planned_goal) <= 1; }
};
SORTIE_FIELDS(Route, wanted, goal, pace, progress, corridor, planned_from, planned_goal, next_plan,
              corner, next_corner, arrived, ladder, bypass, stalled, heedless_until, link, stale,
              ahead);

/// What navigation may read.
struct NavigationInputs {
    const Table<Identity>& agents;
    const Table<Body>& bodies;
    const Table<Traversal>& traversals;
    const Table<Fire>& fires;
    const Table<Agility>& agilities;
    const Table<Condition>& conditions;
    const Table<Ride>& rides;
};

/// Plans the routes whose turn it is, and points each walker's intent along its own.
void navigate(Table<Route>& routes, RoundRobinBudget& budget, Table<Intent>& intents,
              const Table<NavPoint>& nav_points, NavQuery& nav, const NavigationInputs& inputs,
              const Stage& stage, Tick now);

/// Bends the intents of agents with routes away from teammates who are too close.
void separate_agents(Table<Intent>& intents, const Table<Route>& routes, const Crowd& crowd);

}  // namespace sortie
