#pragma once

#include "shared/client/round.hpp"

// What any renderer of a round needs, beyond the round's own lists.
namespace sortie {

/// The other agents, and then the own one. Its place, aim, stance and weapon are predicted; its
/// action is the server's.
std::vector<SeenAgent> agents_to_draw(const Round& round);

/// Metres in a tick. For one that steers or follows a script, it is as it was launched.
Vec3 stride_of(const Launch& launch, Ticks age, const Content& content);

/// Of the box round it, in its own axes.
inline Vec3 size_of(const PropDef& def) {
    return {def.width, def.shape == PropShape::ball ? def.width : def.height,
            def.shape == PropShape::box ? def.depth : def.width};
}

}  // namespace sortie
