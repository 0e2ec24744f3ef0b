#include "sim/ai/brains/explain.hpp"

#include <fmt/core.h>

#include "sim/step.hpp"

namespace sortie {
namespace {

template <class T>
std::optional<T> only_if(bool known, const T& value) {
    return known ? std::optional{value} : std::nullopt;
}

std::optional<EntityId> if_any(EntityId id) {
    return only_if(static_cast<bool>(id), id);
}

Explanation::Senses senses_of(EntityId agent, const World& world, const Content& content) {
    const Awareness& mind = world.awareness.at(agent);
    const Exposure* exposure = world.exposures.find(mind.target);
    return {mind.alertness,
            mind.profile ? std::optional{content.alert.name(*mind.profile)} : std::nullopt,
            mind.meter,
            if_any(mind.target),
            mind.visible,
            exposure ? std::optional{exposure->share} : std::nullopt,
            only_if(mind.alertness != Alertness::idle, mind.last_known),
            world.engagements.at(agent).recent_damage()};
}

std::vector<Explanation::Step> branch_of(const Brain& brain, const Tree& tree) {
    std::vector<Explanation::Step> branch;
    std::vector<std::size_t> open_until;
    for (std::size_t index = 0; index < tree.nodes.size(); ++index) {
        if (brain.nodes[index].status != NodeStatus::running) continue;
        std::erase_if(open_until, [&](std::size_t end) { return end <= index; });
        const NodeLabel& label = tree.labels[index];
        branch.push_back({std::string{spec_of(tree.nodes[index].kind).name}, label.name,
                          fmt::format("{}:{}", label.file, label.line),
                          static_cast<int>(open_until.size())});
        open_until.push_back(tree.nodes[index].end);
    }
    return branch;
}

std::string text_of(const Value& value) {
    if (value.kind == ValueKind::number) return fmt::format("{}", value.number);
    if (value.kind == ValueKind::agent) return fmt::format("agent {}", value.agent.raw);
    return fmt::format("{:.2f};{:.2f};{:.2f}", value.place.x, value.place.y, value.place.z);
}

}  // namespace

Explanation explain(EntityId agent, const World& world, const Stage& stage) {
    const Content& content = stage.content;
    const Brain& brain = world.brains.at(agent);
    const DefId<AgentDef> def = world.agents.at(agent).def;
    const Tree& tree = *content.agent[def].brain.compiled.value;
    const Engagement& engagement = world.engagements.at(agent);
    const Route& route = world.routes.at(agent);
    Explanation why{.entity = agent,
                    .agent = content.agent.name(def),
                    .position = world.bodies.at(agent).position,
                    .senses = senses_of(agent, world, content),
                    .tickets = {if_any(engagement.player), engagement.attack,
                                only_if(engagement.waiting_since != 0, engagement.waiting_since)},
                    .goal = only_if(route.wanted, route.goal),
                    .progress = only_if(route.wanted, route.progress),
                    .branch = branch_of(brain, tree)};
    if (const Follower* follower = world.followers.find(agent))
        why.leader = if_any(follower->leader);
    if (const Order* order = world.orders.find(agent)) why.order = *order;
    if (const auto ability = world.casters.at(agent).ability)
        why.casting = content.ability.name(*ability);
    for (std::size_t slot = 0; slot < brain.board.size(); ++slot) {
        if (brain.board[slot].kind != ValueKind::unset)
            why.blackboard.push_back({tree.keys[slot], text_of(brain.board[slot])});
    }

    Caches caches{stage};
    caches.crowd.index(world.agents, world.bodies, content);
    // A script that fails is counted in its world, so scripts are given a copy.
    World copy = caches.scripts ? world : World{};
    Events unread;
    if (caches.scripts) caches.scripts->attach({copy, unread, caches.nav, stage});
    for (const auto& [ability, objection, score, trace] :
         AbilityScorer{agent, world, caches.crowd, stage, caches.scripts.get()}.appraise_all()) {
        why.abilities.push_back({content.ability.name(ability), only_if(score > 0, score),
                                 only_if(objection != AbilityBlocker::none, objection),
                                 only_if(objection == AbilityBlocker::trace_failed, trace + 1)});
    }
    return why;
}

}  // namespace sortie
