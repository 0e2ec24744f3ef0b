#include "sim/mode/stranded.hpp"

#include <algorithm>
#include <array>

#include "shared/rules/crossing.hpp"
#include "sim/mode/escape_search.hpp"
#include "sim/mode/spawning.hpp"

namespace sortie {
namespace {

struct Rescue {
    World& world;
    Events& events;
    NavQuery& nav;
    const Stage& stage;

    Mobility mobility_of(const Identity& agent) const {
        return {stage.content.agent[agent.def], nav, stage};
    }

    bool marks_play(std::size_t index) const {
        constexpr std::array<std::string_view, 5> kinds{"player_spawn", "enemy_spawn", "checkpoint",
                                                        "trigger", "usable"};
        const std::string_view kind = stage.markers[index].kind;
        return std::ranges::count(kinds, kind) > 0 ||
               world.agents.contains(world.story.placed.at(index).entity);
    }

    /// An island is in play if players spawn on it, or the level gives them something to do there.
    bool is_in_play(std::uint32_t island) const {
        const auto holds = [&](Vec3 position) {
            const std::optional<NavPoint> ground = nav.nearest(position);
            return ground && stage.nav.island_of(ground->polygon) == island;
        };
        if (std::ranges::any_of(world.seats.spawn_points, holds) ||
            std::ranges::any_of(world.encounters.rows(), holds, &Encounter::position))
            return true;
        for (std::size_t index = 0; index < stage.markers.size(); ++index) {
            if (marks_play(index) && holds(stage.markers[index].position)) return true;
        }
        return false;
    }

    /// An NPC also belongs on the island where it was, such as a sniper's tower.
    bool belongs_at(const NavPoint& ground, const Identity& agent, const Foothold& foothold) const {
        if (!stage.nav.contains(ground.polygon)) return false;
        const std::uint32_t island = stage.nav.island_of(ground.polygon);
        const bool at_home = agent.seat == no_seat && stage.nav.contains(foothold.last.polygon) &&
                             stage.nav.island_of(foothold.last.polygon) == island;
        return at_home || is_in_play(island);
    }

    NavPoint ground_under(const Identity& agent) const {
        const NavPoint* own = world.footings.find(agent.entity);
        const BodySize size = stage.content.agent[agent.def].body.nav_size();
        if (own != nullptr && own->polygon != 0)
            return &nav.for_body(size) == &nav ? *own
                                               : nav.nearest(own->position).value_or(NavPoint{});
        const Mobility mobility = mobility_of(agent);
        return mobility.ground_at(mobility.landing_of(world.bodies.at(agent.entity)))
            .value_or(NavPoint{});
    }

    Foothold& foothold_of(const Identity& agent) const {
        if (Foothold* known = world.footholds.find(agent.entity)) return *known;
        if (agent.seat != no_seat) return world.footholds.insert(agent.entity, {});
        const Vec3 home = world.brains.at(agent.entity).home;
        return world.footholds.insert(agent.entity,
                                      {mobility_of(agent).ground_at(home).value_or(NavPoint{})});
    }

    void put_back(const Identity& agent, Foothold& foothold) const {
        foothold.adrift = 0;
        const bool has_foothold = belongs_at(foothold.last, agent, foothold);
        if (!has_foothold && agent.seat == no_seat) return;
        const Vec3 position =
            has_foothold ? foothold.last.position : world.seats.spawn_points.at(agent.seat);
        relocate(world, agent.entity, position, nav, stage);
        events.mark(CueKind::returned, agent.entity, position);
    }

    bool can_leap_back(const Identity& agent, const Foothold& foothold) const {
        const AgentDef& def = stage.content.agent[agent.def];
        if (!def.climb.leaps || foothold.last.polygon == 0) return false;
        NavQuery& own = nav.for_body(def.body.nav_size());
        const auto from = own.nearest(world.bodies.at(agent.entity).position, {1, 1.5F, 1});
        const auto to = own.nearest(foothold.last.position);
        const LinkLimits limits = link_limits_of(def, 1, stage.content.match);
        return from && to && !own.plan(*from, *to, {def.climb.ladders, nullptr, &limits}).partial;
    }

    /// Runs once a second for each agent.
    void look_in_on(const Identity& agent) const {
        const MatchRules& rules = stage.content.match;
        if (stage.content.agent[agent.def].flying ||
            world.traversals.at(agent.entity).kind != TraversalKind::none)
            return;
        if (const Ride* ride = world.rides.find(agent.entity); ride && ride->mover != no_fixture)
            return;
        Foothold& foothold = foothold_of(agent);
        if (const NavPoint ground = ground_under(agent); belongs_at(ground, agent, foothold)) {
            foothold = {ground};
            return;
        }
        foothold.adrift = std::min(foothold.adrift, rules.return_after.ticks) + rules.tick_rate;
        if (foothold.adrift < rules.return_after.ticks + rules.tick_rate) return;
        if (world.brains.contains(agent.entity)) {
            if (can_leap_back(agent, foothold)) {
                foothold.adrift = 0;
            } else {
                put_back(agent, foothold);
            }
        } else if (!world.escape_search.agent) {
            world.escape_search = {agent.entity};
        }
    }

    void search() const {
        EscapeSearch& ongoing = world.escape_search;
        Foothold* foothold = world.footholds.find(ongoing.agent);
        if (foothold == nullptr || foothold->adrift == 0) {
            ongoing = {};
            return;
        }
        const Identity& agent = world.agents.at(ongoing.agent);
        const Mobility mobility = mobility_of(agent);
        const EscapeVerdict verdict =
            continue_search(ongoing, mobility.landing_of(world.bodies.at(agent.entity)), mobility,
                            [&](std::uint32_t island) { return is_in_play(island); });
        if (verdict == EscapeVerdict::searching) return;
        if (verdict == EscapeVerdict::trapped) put_back(agent, *foothold);
        foothold->adrift = 0;
        ongoing = {};
    }
};

}  // namespace

void return_stranded(World& world, Events& events, NavQuery& nav, const Stage& stage) {
    const MatchRules& rules = stage.content.match;
    if (rules.return_after.ticks == 0) return;
    const Rescue rescue{world, events, nav, stage};
    const auto rate = static_cast<std::uint32_t>(rules.tick_rate.value);
    const auto turn = static_cast<std::uint32_t>(world.now % rate);
    for (const Identity& agent : world.agents.rows()) {
        if (agent.entity.slot() % rate == turn) rescue.look_in_on(agent);
    }
    if (world.escape_search.agent) rescue.search();
}

}  // namespace sortie
