#include "sim/ai/navigation/link_use.hpp"

#include "shared/nav/nav_graph.hpp"

namespace sortie {

namespace {

/// The bake cannot know all that a body may meet, so it plans without the link for a while.
void shun_link(Route& route, LinkRef link, const MatchRules& rules, Tick now) {
    constexpr Tick seconds = 10;
    route.link = {.shunned = link,
                  .failures = static_cast<std::uint8_t>(std::min(route.link.failures + 1, 100)),
                  .forgotten = now + seconds * rules.tick_rate};
    route.plan_afresh(now);
}

}  // namespace

Crosser walker_of(EntityId id, const AgentDef& def, const NavigationInputs& inputs,
                  const Stage& stage) {
    const Ride* ride = inputs.rides.find(id);
    return {id,
            def,
            inputs.bodies.at(id),
            inputs.agilities.at(id),
            inputs.traversals.at(id),
            ride != nullptr ? ride->mover : no_fixture,
            inputs.conditions.at(id).speed,
            stage.collision,
            stage.content.match};
}

void take_link(Route& route, Intent& intent, const Link& link, const Crosser& crosser, Tick now) {
    constexpr Ticks longest_wait_seconds = 60;
    if (approach_link(link, crosser, intent)) {
        route.link.crossing = {route.corridor.link};
        route.link.waited = 0;
        return;
    }
    if (!intent.operates) return;
    if (++route.link.waited > longest_wait_seconds * crosser.rules.tick_rate)
        shun_link(route, route.corridor.link, crosser.rules, now);
    // Nothing keeps a player's body from being jostled into the shaft.
    if (intent.move == Vec3{}) route.ladder.unjostled = 2;
}

bool keep_crossing(Route& route, Intent& intent, const Crosser& crosser, const NavQuery& nav,
                   Tick now) {
    Crossing& crossing = route.link.crossing;
    const NavLink* link = nav.link(crossing.link);
    const CrossingResult result = link != nullptr && link->way.kind != LinkKind::ladder
                                      ? cross_link(crossing, link->way, crosser, intent)
                                      : CrossingResult::failed;
    route.ladder.unjostled = crosser.rules.tick_rate / 4;
    if (result == CrossingResult::going) return true;
    intent.crossing = false;
    intent.move = {};
    if (result == CrossingResult::failed) shun_link(route, crossing.link, crosser.rules, now);
    route.link.crossing = {};
    route.plan_afresh(now);
    return false;
}

}  // namespace sortie
