#pragma once

#include "shared/rules/content.hpp"
#include "tools/viewer/host/show.hpp"

namespace sortie::viewer {

/// Whether the page has yet to be told the scene of this number.
inline bool lacks_scene(const Json& request, std::int64_t key) {
    return request.value("scene", Json{}) != key;
}

/// Tells what does not move: the level, its navmesh, and the sizes and texts of definitions.
/// `content` is null for a pack that this build cannot read.
void tell_scene(Reply& reply, std::int64_t key, const BakedLevel& level, const Content* content);

}  // namespace sortie::viewer
