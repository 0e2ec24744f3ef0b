#include "tools/bench/audit.hpp"

#include <fmt/core.h>

namespace sortie {
namespace {

/// Returns the intensity of a chosen ability that has yet to strike, whatever tickets are held.
std::int32_t intensity_against(EntityId player, EntityId agent, const Match& match) {
    const World& world = match.world();
    const Content& content = match.stage()->content;
    const Caster& caster = world.casters.at(agent);
    if (!caster.ability || caster.target != player || world.now > caster.strikes) return 0;
    const Tree& tree = *content.agent[world.agents.at(agent).def].brain.compiled.value;
    if (tree.nodes.at(world.brains.at(agent).casting_node).kind != NodeKind::use_ability) return 0;
    return std::min<std::int32_t>(content.ability[*caster.ability].intensity,
                                  content.tactics.attack_tickets);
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
        const bool travelling = route.wanted && !route.corridor.partial &&
                                route.progress == Progress::going &&
                                !world.conditions.at(id).blocked.has(Capability::move);
        if (!travelling && !journeys_.contains(id)) continue;
        Journey& journey = journeys_.try_emplace(id, Journey{position}).first->second;
        if (!travelling || distance(position, journey.anchor) >= stuck_metres) {
            journey = {position, 0, journey.stuck};
        } else if (++journey.since >= stuck_seconds * match.stage()->content.match.tick_rate &&
                   !std::exchange(journey.stuck, true)) {
            ++figures_.stuck;
            report(match, world.agents.at(id),
                   fmt::format("is stuck at {:.1f},{:.1f},{:.1f}", position.x, position.y,
                               position.z));
        }
    }
}

void Auditor::watch(const Match& match) {
    ++figures_.ticks;
    count_tickets(match);
    const std::size_t known = journeys_.size();
    follow_journeys(match);
    figures_.agents_with_goal += static_cast<std::int64_t>(journeys_.size() - known);
    for (const Death& death : match.events().death) {
        if (death.victim.team == Team::enemies) ++figures_.kills;
        if (death.cause != DamageType::out_of_bounds) continue;
        ++figures_.left_level;
        report(match, death.victim, "left the level");
    }
}

}  // namespace sortie
