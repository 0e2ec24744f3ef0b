#include "sim/navigation/routes.hpp"

namespace sortie {
namespace {

constexpr float arrival_distance = 0.5F;

bool needs_plan(const Route& route, Vec3 position, Tick now) {
    if (route.corridor.cut && route.corridor.polygons.size() <= 2) return true;
    if (now < route.next_plan) return false;
    if (route.corridor.polygons.empty()) return true;
    // A far goal may drift further before the first steps towards it would change.
    const float tolerance = std::max(1.0F, 0.2F * distance(position, route.goal));
    return distance(route.goal, route.planned_goal) > tolerance;
}

void plan(Route& route, const NavPoint& from, NavQuery& nav, const MatchRules& rules, Tick now) {
    const std::optional<NavPoint> goal = nav.nearest(route.goal);
    route.corridor = goal ? nav.plan(from, *goal) : Corridor{.partial = true};
    route.planned_goal = route.goal;
    route.next_plan = now + rules.tick_rate / 3;
    route.next_corner = now;
}

/// The direction to walk in.
Vec3 follow(Route& route, const NavPoint& at, Vec3 position, const NavQuery& nav, Tick now) {
    Corridor& corridor = route.corridor;
    if (corridor.polygons.empty()) return {};
    const bool crossed = corridor.polygons.front() != at.polygon;
    if (crossed && !nav.follow(corridor, at.polygon)) {
        corridor = {};
        route.next_plan = now;
        return {};
    }
    // The corner changes only on passing it, or on being pushed aside, which takes a while.
    constexpr Ticks corner_life = 12;
    if (crossed || now >= route.next_corner ||
        length_squared(flat(route.corner - at.position)) < 0.04F) {
        route.corner = nav.next_corner(corridor, at.position);
        route.next_corner = now + corner_life;
    }
    route.arrived = !corridor.cut && distance(corridor.end, at.position) < arrival_distance;
    return route.arrived ? Vec3{} : normalised(flat(route.corner - position));
}

}  // namespace

void navigate(Table<Route>& routes, PathQueue& queue, Table<Intent>& intents,
              const Table<NavPoint>& footings, NavQuery& nav, const Going& going,
              const Stage& stage, Tick now) {
    const MatchRules& rules = stage.content.match;
    const auto ids = routes.ids();
    const std::size_t first = std::ranges::upper_bound(ids, queue.last_served) - ids.begin();
    int searches_left = rules.path_searches_per_tick;
    for (std::size_t turn = first; turn < first + ids.size(); ++turn) {
        const std::size_t row = turn < ids.size() ? turn : turn - ids.size();
        Route& route = routes.rows()[row];
        if (!route.wanted) continue;
        const EntityId id = ids[row];
        const Vec3 position = going.bodies.at(id).position;
        const NavPoint* footing = footings.find(id);
        const std::optional<NavPoint> at =
            footing && footing->polygon != 0 ? *footing : nav.nearest(position);
        if (!at) continue;
        if (searches_left > 0 && needs_plan(route, position, now)) {
            plan(route, *at, nav, rules, now);
            --searches_left;
            ++queue.searches;
            queue.last_served = id;
        }
        intents.at(id).move = follow(route, *at, position, nav, now);
    }
}

}  // namespace sortie
