#pragma once

#include "shared/rules/combat/tags.hpp"
#include "sim/world.hpp"

namespace sortie {

// What brains can tell of an agent. One that is gone has no tags and no health.

inline bool has_tag(EntityId agent, AgentTag tag, const World& world, const Content& content) {
    return world.agents.contains(agent) &&
           has_tag(tag, statuses_of(agent, world, content), world.bodies.at(agent),
                   world.guards.at(agent).held > 0);
}

inline float health_share(EntityId agent, const World& world, const Content& content) {
    const Identity* identity = world.agents.find(agent);
    return identity ? world.health.at(agent).share(content.agent[identity->def].health) : 0;
}

/// Gives where an agent believes its target to be.
inline Vec3 believed_position(const Awareness& mind, const Table<Body>& bodies) {
    const Body* seen = mind.visible ? bodies.find(mind.target) : nullptr;
    return seen ? seen->position : mind.last_known;
}

}  // namespace sortie
