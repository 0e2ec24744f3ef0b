#include "sim/ai/navigation/ladder_use.hpp"

#include "shared/nav/nav_graph.hpp"
#include "shared/rules/agents/climbing/ladder_climb.hpp"

namespace sortie {
namespace {

/// A body may not fit a ladder that the navmesh's agent would, so it plans without them a while.
void shun_ladders(Route& route, const MatchRules& rules, Tick now) {
    constexpr Tick seconds = 10;
    route.ladder.shunned_until = now + seconds * rules.tick_rate;
    route.corridor = {};
    route.next_plan = now;
}

}  // namespace

void take_ladder(Route& route, Intent& intent, const Body& body, const AgentDef& def,
                 const NavLink& link, const Stage& stage, Tick now) {
    constexpr float near_enough = 1.5F;
    constexpr float as_near_as_it_gets = 0.15F;
    if (distance(body.position, link.from.position) > near_enough) return;

    const Intent lunge{.move = link.push(), .jump = true};
    const Terrain only_this{stage.collision, {&link.ladder, 1}};
    if (mount_ladder(body, lunge, def.body, def.climb, only_this)) {
        intent.move = lunge.move;
        intent.jump = true;
        route.ladder.way = link.ascends ? 1 : -1;
        route.ladder.unjostled = 1;
    } else if (body.grounded &&
               length(flat(body.position - link.from.position)) < as_near_as_it_gets) {
        shun_ladders(route, stage.content.match, now);
    }
}

void keep_climbing(Route& route, Intent& intent, const Body& body, const Traversal& traversal,
                   const Stage& stage, Tick now) {
    if (traversal.ladder >= stage.ladders.size()) return;
    const MatchRules& rules = stage.content.match;
    const Ladder& ladder = stage.ladders[traversal.ladder];
    LadderUse& use = route.ladder;
    // One that did not plan this climb, such as autoplay taking over, makes for the nearer end.
    if (use.way == 0) use.way = body.position.y > (ladder.foot.y + ladder.top) / 2 ? 1 : -1;
    use.unjostled = rules.tick_rate / 2;
    use.stalled = body.velocity == Vec3{} ? use.stalled + 1 : 0;
    if (use.way > 0 && use.stalled > rules.tick_rate / 4) {
        use.way = -1;
        shun_ladders(route, rules, now);
    }
    intent.move = ladder.facing * (use.way > 0 ? -1.0F : 1.0F);
    intent.jump = false;
    route.plan_afresh(now);
}

}  // namespace sortie
