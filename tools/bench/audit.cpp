#include "tools/bench/audit.hpp"

#include <fmt/core.h>

namespace sortie {
namespace {

/// Returns the intensity of a chosen ability that has yet to strike, whatever tickets are held.
std::int32_t intensity_against(EntityId player, EntityId agent, const Match& match) {
    const World& world = match.world();
    const Content& content = match.stage()->content;
    const Caster& caster = world.casters.at(agent);
    if (!caster.ability || caster.target != player || caster.clock - 1 > caster.strikes) return 0;
    const Tree& tree = *content.agent[world.agents.at(agent).def].brain.compiled.value;
    if (tree.nodes.at(world.brains.at(agent).casting_node).kind != NodeKind::use_ability) return 0;
    return std::min<std::int32_t>(content.ability[*caster.ability].intensity,
                                  content.tactics.attack_tickets);
}

/// To wait as near as it can to an opponent who is out of reach is no fault.
bool is_after_opponent(const World& world, EntityId agent, Vec3 goal) {
    const Awareness* mind = world.awareness.find(agent);
    return mind != nullptr && mind->target != EntityId{} && distance(mind->last_known, goal) < 3;
}

/// In a fight or a search, goals follow the opponent, who may stand where no route leads. Autoplay
/// also tries a step aside now and then, and keeps to its real goals for long enough to be judged.
bool may_give_up(const World& world, EntityId agent) {
    const Awareness* mind = world.awareness.find(agent);
    return world.agents.at(agent).seat != no_seat ||
           (mind != nullptr && mind->alertness != Alertness::idle);
}

bool route_exists(const Match& match, EntityId id, Vec3 from, Vec3 to) {
    const AgentDef& def = match.content().agent[match.world().agents.at(id).def];
    NavQuery nav{match.stage()->nav.for_body(def.body.nav_size())};
    nav.shut(match.world().story.plot.shut);
    return nav.find_path(from, to, link_limits_of(def, 1, match.content().match)).status ==
           PathStatus::complete;
}

}  // namespace

void Auditor::report(const Match& match, const Identity& agent, std::string_view fault) {
    findings_.push_back(fmt::format("tick {}: {} {} {}", match.world().now,
                                    match.stage()->content.agent.name(agent.def), agent.entity.raw,
                                    fault));
}

void Auditor::count_tickets(const Match& match) {
    const World& world = match.world();
    const TacticsRules& rules = match.stage()->content.tactics;
    for (const Seat& seat : world.seats.list) {
        if (!seat.agent) continue;
        std::int64_t engaged = 0;
        std::int64_t weight = 0;
        for (const auto& [id, engagement] : world.engagements) {
            const bool holds = engagement.player == seat.agent;
            engaged += holds ? 1 : 0;
            weight +=
                std::max(holds ? engagement.attack : 0, intensity_against(seat.agent, id, match));
        }
        figures_.most_engaged = std::max(figures_.most_engaged, engaged);
        figures_.most_attack_weight = std::max(figures_.most_attack_weight, weight);
        if (engaged <= rules.engagement_tickets && weight <= rules.attack_tickets) continue;
        if (++figures_.ticket_violations == 1)
            report(match, world.agents.at(seat.agent), "has handed out too many tickets");
    }
}

void Auditor::follow_journeys(const Match& match) {
    const World& world = match.world();
    for (const auto& [id, route] : world.routes) {
        const Vec3 position = world.bodies.at(id).position;
        const bool travelling = route.wanted && !route.corridor.partial && route.link.waited == 0 &&
                                route.progress == Progress::going &&
                                !world.conditions.at(id).blocked.has(Capability::move);
        if (!travelling && !journeys_.contains(id)) continue;
        Journey& journey = journeys_.try_emplace(id, Journey{position}).first->second;
        if (!travelling || distance(position, journey.anchor) >= stuck_metres) {
            journey = {position, 0};
        } else if (++journey.since >= stuck_seconds * match.stage()->content.match.tick_rate &&
                   reported_.insert(id).second) {
            ++figures_.stuck;
            report(match, world.agents.at(id),
                   fmt::format("is stuck at {:.1f},{:.1f},{:.1f}", position.x, position.y,
                               position.z));
        }
    }
}

/// It judges by where the agent has been, so it needs no trust in what navigation believes.
void Auditor::follow_trips(const Match& match) {
    constexpr float cell_width = 2;
    constexpr float longest_stride = 5;  // Any more in a tick is a restart or a teleport.
    const World& world = match.world();
    const Ticks patience = futile_seconds * match.stage()->content.match.tick_rate;
    // An order is dropped when it fails, so there will be no second try to wait for.
    for (const OrderResult& order : match.events().order_result) {
        const auto trip = trips_.find(order.agent);
        if (!order.succeeded && trip != trips_.end() && trip->second.blocked &&
            world.routes.contains(order.agent))
            judge_futile_trip(match, order.agent, trip->second);
    }
    std::erase_if(trips_, [&](const auto& entry) { return !world.routes.contains(entry.first); });
    for (const auto& [id, route] : world.routes) {
        const Vec3 position = world.bodies.at(id).position;
        Trip& trip = trips_[id];
        // A tree may rest between its tries at a goal that it failed to reach.
        const bool goes_on = (route.wanted || trip.blocked) &&
                             route.progress != Progress::reached &&
                             !world.conditions.at(id).blocked.has(Capability::move) &&
                             distance(route.goal, trip.goal) < cell_width &&
                             distance(position, trip.position) < longest_stride;
        trip.position = position;
        if (!goes_on) {
            trip = {route.goal, position};
            continue;
        }
        const Vec3 cell = position / cell_width;
        const bool is_new = trip.cells_trodden
                                .insert({math::floor_to_int(cell.x), math::floor_to_int(cell.y),
                                         math::floor_to_int(cell.z)})
                                .second;
        trip.since_new_ground = is_new || route.link.waited > 0 ? 0 : trip.since_new_ground + 1;
        if (!route.wanted) continue;
        trip.blocked = route.corridor.partial;
        if (trip.since_new_ground < patience) continue;
        trip.since_new_ground = 0;
        judge_futile_trip(match, id, trip);
    }
}

/// A tree may rest or turn to other goals after a failure, so no trip lasts long enough to show it.
void Auditor::follow_failures(const Match& match) {
    const World& world = match.world();
    const Ticks patience = futile_seconds * match.stage()->content.match.tick_rate;
    std::erase_if(failures_, [&](const auto& entry) {
        const auto& [id, failure] = entry;
        if (!world.routes.contains(id)) return true;
        const Vec3 position = world.bodies.at(id).position;
        const Route& route = world.routes.at(id);
        if (route.progress == Progress::reached && distance(route.goal, failure.goal) < 2)
            return true;
        if (world.now - failure.tick < patience) return false;
        if (!route_exists(match, id, position, failure.goal))
            judge_futile_trip(match, id, {failure.goal, position});
        return true;
    });
    for (const auto& [id, route] : world.routes) {
        if (route.wanted && route.progress == Progress::blocked && !may_give_up(world, id))
            failures_.try_emplace(id, Failure{route.goal, world.now});
    }
}

void Auditor::judge_futile_trip(const Match& match, EntityId id, const Trip& trip) {
    if (reported_.contains(id)) return;
    const World& world = match.world();
    const bool has_route = route_exists(match, id, trip.position, trip.goal);
    if (!has_route && is_after_opponent(world, id, trip.goal)) return;
    reported_.insert(id);
    ++figures_.never_arrived;
    const auto shown = [](Vec3 at) {
        return fmt::format("{:.1f},{:.1f},{:.1f}", at.x, at.y, at.z);
    };
    report(match, world.agents.at(id),
           fmt::format("never gets from {} to {}, {}", shown(trip.position), shown(trip.goal),
                       has_route ? "though there is a route" : "where no route leads"));
}

void Auditor::watch(const Match& match) {
    ++figures_.ticks;
    count_tickets(match);
    const std::size_t known = journeys_.size();
    follow_journeys(match);
    follow_trips(match);
    follow_failures(match);
    figures_.agents_with_goal += static_cast<std::int64_t>(journeys_.size() - known);
    for (const Death& death : match.events().death) {
        if (death.victim.team == Team::enemies) ++figures_.kills;
        if (death.cause != DamageType::out_of_bounds) continue;
        ++figures_.left_level;
        report(match, death.victim, "left the level");
    }
}

}  // namespace sortie
