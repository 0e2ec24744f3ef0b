#pragma once

#include "shared/rules/ai/tags.hpp"
#include "sim/world.hpp"

namespace sortie {

// What brains can tell of an agent. One that is gone has no tags and no health.

inline Tags tags_of(EntityId agent, const World& world) {
    if (!world.agents.contains(agent)) return 0;
    return tags_of(world.conditions.at(agent), world.bodies.at(agent),
                   world.guards.at(agent).held > 0);
}

inline float health_share(EntityId agent, const World& world, const Content& content) {
    const Identity* identity = world.agents.find(agent);
    return identity ? world.health.at(agent).points / content.agent[identity->def].health.points
                    : 0;
}

/// Gives where an agent believes its target to be.
inline Vec3 believed_position(const Awareness& mind, const Table<Body>& bodies) {
    const Body* seen = mind.visible ? bodies.find(mind.target) : nullptr;
    return seen ? seen->position : mind.last_known;
}

}  // namespace sortie
