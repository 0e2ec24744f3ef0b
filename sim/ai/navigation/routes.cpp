#include "sim/ai/navigation/routes.hpp"

#include <utility>

#include "shared/nav/nav_graph.hpp"
#include "sim/ai/navigation/edges.hpp"
#include "sim/ai/navigation/ladder_use.hpp"
#include "sim/ai/navigation/link_use.hpp"

namespace sortie {
namespace {

constexpr float arrival_distance = 0.5F;

/// A search that ran out before a far goal may find it from where that one led.
bool may_get_further(const Route& route, Vec3 position) {
    return distance(position, route.planned_from) > 2;
}

Progress progress_of(const Route& route, Vec3 position) {
    if (!route.is_planned()) return Progress::going;
    if (!route.corridor.partial) return route.arrived ? Progress::reached : Progress::going;
    const bool at_end =
        route.corridor.polygons.empty() || (route.arrived && !may_get_further(route, position));
    return at_end ? Progress::blocked : Progress::going;
}

bool needs_plan(const Route& route, Vec3 position, Tick now) {
    if (route.corridor.cut && route.corridor.polygons.size() <= 2) return true;
    if (route.stale) return true;
    if (now < route.next_plan) return false;
    if (route.link.failures > 0 && now >= route.link.forgotten) return true;
    if (route.corridor.polygons.empty() || route.bypass.barred) return true;
    if (route.arrived && route.corridor.partial && may_get_further(route, position)) return true;
    if (route.ladder.shunned_until != 0 && now >= route.ladder.shunned_until) return true;
    // A far goal may drift further before the first steps towards it would change.
    const float tolerance = std::max(1.0F, 0.2F * distance(position, route.goal));
    return distance(route.goal, route.planned_goal) > tolerance;
}

/// Maps fires at their full size. Burning agents are left out, since they will have moved on.
void map_fires(HazardMap& hazards, const NavigationInputs& inputs, const Content& content) {
    hazards.clear();
    for (const auto& [host, fire] : inputs.fires) {
        if (!inputs.agents.contains(host))
            hazards.add({fire.position, content.fire[fire.def].radius * fire.scale});
    }
    hazards.build();
}

/// Returns how many of the tick's searches it used.
int plan(Route& route, const NavPoint& from, const Crosser& walker, const HazardMap& fires,
         NavQuery& nav, Tick now) {
    constexpr std::uint8_t most_failures = 3;
    const AgentDef& def = walker.def;
    const MatchRules& rules = walker.rules;
    if (now >= route.link.forgotten) route.link = {.waited = route.link.waited};
    const LinkLimits limits = link_limits_of(def, walker.pace, rules);
    if (now >= route.ladder.shunned_until) route.ladder.shunned_until = 0;
    const RouteOptions options{def.climb.ladders && route.ladder.shunned_until == 0, &fires,
                               route.link.failures < most_failures ? &limits : nullptr,
                               route.link.shunned};
    const std::optional<NavPoint> goal = nav.nearest_to_goal(route.goal);
    route.corridor = goal ? nav.plan(from, *goal, options) : Corridor{.partial = true};
    route.planned_from = from.position;
    route.planned_goal = route.goal;
    route.arrived = route.stale = false;
    route.next_plan = now + rules.tick_rate / 3;
    route.next_corner = now;
    return goal ? nav.searches_in_last_plan() : 1;
}

void watch_for_stall(Route& route, const Body& body, const BodyDef& def, const MatchRules& rules,
                     Tick now) {
    const bool slow = !route.arrived && length(flat(body.velocity)) < 0.3F * def.speed * route.pace;
    route.stalled = std::max(route.stalled + (slow ? 2 : -1), 0);
    if (route.stalled < 2 * rules.tick_rate) return;
    route.stalled = 0;
    route.heedless_until = now + Tick{2} * rules.tick_rate;
    route.bypass = {};
}

/// Returns the direction to walk in.
Vec3 follow(Route& route, const NavPoint& at, Vec3 position, float radius, bool is_held_up,
            const HazardMap& fires, const NavQuery& nav, Tick now) {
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
        const Vec3 corner = nav.next_corner(corridor, at.position);
        route.corner = skirt_hazards(route.bypass, {at, corner, corridor.end, radius}, fires, nav);
        route.next_corner = now + corner_life;
    }
    // The body of whoever is at the goal may keep it from the very spot.
    const float near_enough = is_held_up ? 0.9F + 3 * radius : arrival_distance;
    route.arrived =
        !corridor.cut && corridor.link == 0 && distance(corridor.end, at.position) < near_enough;
    return route.arrived ? Vec3{} : normalised(flat(route.corner - position));
}

/// One tick's navigation.
struct Navigator {
    RoundRobinBudget& budget;
    const Table<NavPoint>& nav_points;
    NavQuery& usual_nav;
    const NavigationInputs& inputs;
    const Stage& stage;
    Tick now;
    const MatchRules& rules = stage.content.match;
    HazardMap& fires = usual_nav.spare_hazard_map();
    bool fires_mapped = false;
    int searches_left = rules.path_searches_per_tick;

    void walk(EntityId id, Route& route, Intent& intent, const AgentDef& def, NavQuery& nav) {
        static const HazardMap no_hazards;
        const Body& body = inputs.bodies.at(id);
        const Vec3 position = body.position;
        const NavPoint* nav_point = nav_points.find(id);
        const std::optional<NavPoint> at = nav_point && nav_point->polygon != 0
                                               ? *nav_point
                                               : nav.locate(route.corridor, position);
        if (!at) return;

        if (!std::exchange(fires_mapped, true)) map_fires(fires, inputs, stage.content);
        watch_for_stall(route, body, def.body, rules, now);
        const bool is_held_up = route.stalled > 3 * rules.tick_rate / 2;
        // A large body may stop for good where it no longer fits, so others squeeze past it.
        if (is_held_up && !stage.nav.larger().empty()) route.ladder.unjostled = rules.tick_rate;
        const HazardMap& hazards = now < route.heedless_until ? no_hazards : fires;
        if (searches_left > 0 && needs_plan(route, position, now)) {
            searches_left -= plan(route, *at, walker_of(id, def, inputs, stage), hazards, nav, now);
            budget.serve(id);
        }
        intent.move = follow(route, *at, position, def.body.radius, is_held_up, hazards, nav, now) *
                      route.pace;
        route.progress = progress_of(route, at->position);

        const NavLink* link = route.corridor.link == 0 ? nullptr : nav.link(route.corridor.link);
        if (link == nullptr) {
            route.link.waited = 0;
        } else if (link->way.kind == LinkKind::ladder) {
            take_ladder(route, intent, body, def, *link, stage, now);
        } else if (route.corridor.polygons.size() <= 3) {
            take_link(route, intent, link->way, walker_of(id, def, inputs, stage), now);
        }
    }

    void steer(EntityId id, Route& route, Intent& intent) {
        const AgentDef& def = stage.content.agent[inputs.agents.at(id).def];
        if (def.flying) return;
        route.progress = Progress::going;
        if (const Traversal& climb = inputs.traversals.at(id);
            climb.kind == TraversalKind::ladder) {
            route.link.crossing = {};
            keep_climbing(route, intent, inputs.bodies.at(id), climb, stage, now);
            return;
        }
        count_down(route.ladder.unjostled);
        route.ladder = {.unjostled = route.ladder.unjostled,
                        .shunned_until = route.ladder.shunned_until};
        NavQuery& nav = usual_nav.for_body(def.body.nav_size());
        if (route.link.crossing.link != 0 &&
            keep_crossing(route, intent, walker_of(id, def, inputs, stage), nav, now))
            return;
        if (route.wanted) walk(id, route, intent, def, nav);
        if (!stage.collision.has_movers()) return;
        const Crosser walker = walker_of(id, def, inputs, stage);
        mind_movers(walker, intent);
        if (walker.riding == no_fixture) return;
        route.ladder.unjostled = 2;
        if (route.wanted && route.link.crossing.link == 0 &&
            !nav.nearest(walker.body.position, {1, 1, 1}))
            route.link.crossing = {ride_towards(route.goal, walker.riding, nav), true};
    }
};

}  // namespace

void navigate(Table<Route>& routes, RoundRobinBudget& budget, Table<Intent>& intents,
              const Table<NavPoint>& nav_points, NavQuery& nav, const NavigationInputs& inputs,
              const Stage& stage, Tick now) {
    if (routes.empty()) return;
    Navigator navigator{budget, nav_points, nav, inputs, stage, now};
    const auto ids = routes.ids();
    budget.go_round(ids, [&](std::size_t row) {
        navigator.steer(ids[row], routes.rows()[row], intents.at(ids[row]));
    });
}

}  // namespace sortie
