#include "sim/ai/navigation/edges.hpp"

#include "shared/level/collision.hpp"
#include "shared/nav/nav_graph.hpp"
#include "sim/ai/navigation/link_use.hpp"

namespace sortie {

Vec3 keep_from_edges(Vec3 move, const Crosser& walker, std::span<const Zone> kill_zones,
                     const NavQuery& nav, PolyRef& ahead) {
    const Body& body = walker.body;
    if (walker.traversal.kind != TraversalKind::none || walker.riding != no_fixture) return move;
    const auto has_floor = [&](Vec3 feet) {
        const float deepest = 1.5F + (body.grounded ? 0 : walker.def.body.jump_height.value);
        const Sweep ray{feet + up(walker.def.body.height), feet - up(deepest)};
        const std::optional<Hit> floor = walker.level.cast(ray);
        return floor && std::ranges::none_of(kill_zones, [&](const Zone& zone) {
                   return zone.holds(ray.at(floor->fraction));
               });
    };
    // The navmesh is safe even where a ray would fall through a crack.
    const auto is_safe = [&](Vec3 feet) {
        constexpr std::array<Vec3, 3> around{{{0.6F, 0, 0}, {-0.3F, 0, 0.52F}, {-0.3F, 0, -0.52F}}};
        if (nav.on_polygon(ahead, feet)) return true;
        const std::optional<NavPoint> found = nav.nearest(feet, {0.05F, 1, 0.05F});
        if (found) ahead = found->polygon;
        return found ||
               std::ranges::all_of(around, [&](Vec3 side) { return has_floor(feet + side); });
    };

    const Vec3 way = flat(body.velocity);
    const Vec3 stop = body.position +
                      way * (length(way) / (2 * std::max<float>(walker.def.body.acceleration, 1)));
    if (is_safe(stop + normalised(move) * 0.3F)) return move;
    // It goes as far that way as the navmesh does, which also brings it back from a rim.
    const std::optional<NavPoint> at = nav.nearest(body.position, {1.5F, 1.5F, 1.5F});
    if (!at) return move;
    const Vec3 furthest = nav.walk(*at, at->position + move * 0.6F).position;
    return limited(flat(furthest - body.position) * 3, 1);
}

void mind_edges(Table<Intent>& intents, Table<Route>& routes, const NavQuery& nav,
                const NavigationInputs& inputs, const Stage& stage) {
    for (const auto& [id, agent] : inputs.agents) {
        Route* route = agent.seat == no_seat ? nullptr : routes.find(id);
        if (route == nullptr || route->link.crossing.link != 0 || route->ladder.way != 0) continue;
        const AgentDef& def = stage.content.agent[agent.def];
        Vec3& move = intents.at(id).move;
        move = keep_from_edges(move, walker_of(id, def, inputs, stage), stage.map.kill_zones, nav,
                               route->ahead);
    }
}

Vec3 goal_on_navmesh(Vec3 goal, const NavQuery& nav) {
    if (nav.nearest(goal)) return goal;
    return nav.nearest(goal, {16, 8, 16}).value_or(NavPoint{0, goal}).position;
}

LinkRef ride_towards(Vec3 goal, FixtureId mover, const NavQuery& nav) {
    LinkRef best = 0;
    float least = Box::huge;
    // Those that the bake found come last.
    for (LinkRef ref = 1; nav.link(ref) != nullptr && nav.link(ref)->way.found == 0; ++ref) {
        const Link& link = nav.link(ref)->way;
        if (link.kind != LinkKind::ride || link.fixture != mover ||
            distance(link.to, goal) >= least)
            continue;
        best = ref;
        least = distance(link.to, goal);
    }
    return best;
}

}  // namespace sortie
