#include "sim/ai/navigation/flying.hpp"

namespace sortie {
namespace {

bool needs_air_plan(const Flyer& flyer, const Route& route, Tick now) {
    if (now < route.next_plan) return false;
    return !route.is_planned() ||
           (flyer.path.points.empty() && route.progress != Progress::reached);
}

/// Finds a path to the next turn of the walking route, if there is a whole one.
std::optional<AirPath> follow_the_ground(Vec3 centre, Vec3 goal, NavQuery& ground, AirQuery& air) {
    constexpr Vec3 reach{2, 10, 2};
    const std::optional<NavPoint> from = ground.nearest(centre, reach);
    const std::optional<NavPoint> to = ground.nearest(goal, reach);
    if (!from || !to) return std::nullopt;
    const Corridor corridor = ground.plan(*from, *to, {.ladders = false});
    if (corridor.partial) return std::nullopt;
    // A walker may turn closer to a wall than a flyer can.
    const Vec3 turn = ground.next_corner(corridor, from->position) + up(1);
    const AirPath path = air.find(centre, air.has_room(turn) ? turn : corridor.end + up(1));
    return path.partial ? std::nullopt : std::optional{path};
}

/// Returns how many of the tick's searches it used.
int plan_flight(Flyer& flyer, Route& route, Vec3 centre, const AgentDef& def,
                const FlyingDef& flying, AirQuery& air, NavQuery* ground) {
    Vec3 goal = def.body.at(route.goal).centre();
    // A goal on the ground is hovered over, as high as there is room for.
    if (!air.has_room(goal)) {
        const Vec3 low = route.goal + up(1);
        const Vec3 high = goal + up(flying.hover);
        goal = air.has_room(high) && air.is_clear(low, high) ? high : low;
    }
    flyer.path = air.find(centre, goal);
    const bool is_far = air.ran_out() && ground != nullptr;
    if (is_far) flyer.path = follow_the_ground(centre, goal, *ground, air).value_or(flyer.path);
    route.corridor = {.end = goal, .partial = flyer.path.partial};
    route.planned_from = centre;
    route.planned_goal = route.goal;
    return is_far ? 2 : 1;
}

Progress flight_progress(const Flyer& flyer, const Route& route, Vec3 centre) {
    if (!route.wanted || !route.is_planned() || flyer.age > 0 || !flyer.path.points.empty())
        return Progress::going;
    if (distance(centre, route.corridor.end) < 0.01F) return Progress::reached;
    return flyer.path.partial && distance(centre, route.planned_from) < 2 ? Progress::blocked
                                                                          : Progress::going;
}

/// Gives where its centre is after one more tick.
Vec3 advance_dash(Flyer& flyer, const FlyingDef& def, const MatchRules& rules) {
    const float metres = distance(flyer.from, flyer.to);
    const float seconds = static_cast<float>(flyer.age++) * rules.tick_seconds();
    if (metres > 0 && seconds < def.seconds_to_fly(metres))
        return lerp(flyer.from, flyer.to, def.flown(seconds, metres) / metres);
    flyer.age = 0;
    return flyer.to;
}

}  // namespace

void fly_agents(Table<Flyer>& flyers, Table<Route>& routes, Table<Body>& bodies,
                Table<Intent>& intents, RoundRobinBudget& budget, AirQuery& air,
                const FlyingInputs& inputs, const Content& content, Tick now) {
    const MatchRules& rules = content.match;
    int searches_left = rules.air_searches_per_tick;
    budget.go_round(flyers.ids(), [&](std::size_t row) {
        const EntityId id = flyers.ids()[row];
        const AgentDef& def = content.agent[inputs.agents.at(id).def];
        if (!def.flying) return;
        Flyer& flyer = flyers.rows()[row];
        Route& route = routes.at(id);
        Body& body = bodies.at(id);
        const Vec3 centre = def.body.at(body.position).centre();
        intents.at(id).carried = true;
        body = {.position = body.position};
        if (inputs.conditions.at(id).blocked.has(Capability::move)) {
            flyer = {};
            route.progress = Progress::going;
            return;
        }

        if (!route.wanted) flyer.path = {};
        if (flyer.age == 0 && route.wanted) {
            if (searches_left > 0 && needs_air_plan(flyer, route, now)) {
                searches_left -=
                    plan_flight(flyer, route, centre, def, *def.flying, air, inputs.ground);
                route.next_plan = now + rules.tick_rate / 3;
                budget.serve(id);
            }
            if (!flyer.path.points.empty()) {
                flyer.dash(centre, flyer.path.points.back());
                flyer.path.points.pop_back();
            }
        }
        const Vec3 next = flyer.age > 0 ? advance_dash(flyer, *def.flying, rules) : centre;
        if (next != centre)
            body = {next - up(def.body.height / 2), (next - centre) / rules.tick_seconds()};
        route.progress = flight_progress(flyer, route, next);
    });
}

}  // namespace sortie
