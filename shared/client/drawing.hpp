#pragma once

#include "shared/client/round.hpp"

// What any renderer of a round needs, beyond the round's own lists.
namespace sortie {

/// Gives the other agents and then the own one, whose position, aim, stance and weapon are
/// predicted. Its action is the server's.
std::vector<SeenAgent> agents_to_draw(const Round& round);

/// There must be an own agent.
AbilityUser ability_user_of(const OwnState& own, const Content& content);

/// Lists an agent's statuses by their names, each with its stacks.
std::vector<std::pair<std::string_view, int>> statuses_seen(EntityId agent, const OwnState& own,
                                                            const View& view,
                                                            const Content& content);

/// Each gives a projectile's velocity in metres a tick. The first knows of no bounce or steering.
Vec3 stride_of(const Launch& launch, Ticks age, const Content& content);
Vec3 stride_of(const SeenProjectile& seen, const Content& content);

/// Gives the size of a prop's bounding box, in the prop's own axes.
inline Vec3 size_of(const PropDef& def) {
    return {def.width, def.shape == PropShape::ball ? def.width : def.height,
            def.shape == PropShape::box ? def.depth : def.width};
}

}  // namespace sortie
