#include "sim/senses/awareness.hpp"

namespace sortie {
namespace {

struct Candidate {
    const Presence* presence = nullptr;
    float distance_squared = Box::huge;
};

/// Nearest first; of equals, the lower id.
std::array<Candidate, 3> nearest_of(const PresenceGrid& opponents,
                                    const Table<Condition>& conditions, Vec3 eye) {
    std::array<Candidate, 3> nearest;
    for (const Presence& presence : opponents.all()) {
        const Candidate candidate{&presence, length_squared(presence.shape.centre() - eye)};
        if (candidate.distance_squared >= nearest.back().distance_squared) continue;
        if (conditions.at(presence.id).has(StandardStatus::downed)) continue;
        std::size_t place = nearest.size() - 1;
        for (; place > 0 && candidate.distance_squared < nearest[place - 1].distance_squared;
             --place) {
            nearest[place] = nearest[place - 1];
        }
        nearest[place] = candidate;
    }
    return nearest;
}

void look_around(Awareness& mind, Vec3 eye, const SensesDef& senses, const PresenceGrid& opponents,
                 const Table<Condition>& conditions, const Collision& level, Tick now) {
    const auto take = [&](const Presence& opponent) {
        mind.target = opponent.id;
        mind.last_known = opponent.shape.foot;
    };
    const auto nearest = nearest_of(opponents, conditions, eye);
    for (const auto& [opponent, distance_squared] : nearest) {
        if (distance_squared > senses.sight_range * senses.sight_range) break;
        if (level.blocked(eye, opponent->shape.centre())) continue;
        if (!mind.visible) mind.seen_since = now;
        mind.visible = true;
        take(*opponent);
        return;
    }
    mind.visible = false;
    if (senses.hunts && nearest[0].presence) take(*nearest[0].presence);
}

}  // namespace

void perceive(Table<Awareness>& awareness, const Table<Identity>& agents, const Table<Body>& bodies,
              const Table<Condition>& conditions, const Crowd& crowd, const Collision& level,
              const Content& content, Tick now) {
    for (auto [id, mind] : awareness) {
        const Condition* target = conditions.find(mind.target);
        if (mind.target && (!target || target->has(StandardStatus::downed)))
            mind = {.next_look = mind.next_look};
        if (now < mind.next_look) continue;
        const Identity& agent = agents.at(id);
        const AgentDef& def = content.agent[agent.def];
        mind.next_look = now + def.senses.interval.ticks;
        look_around(mind, def.body.eye(bodies.at(id)), def.senses, crowd[opponents_of(agent.team)],
                    conditions, level, now);
    }
}

}  // namespace sortie
