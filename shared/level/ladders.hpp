#pragma once

#include <span>

#include "shared/level/baked_level.hpp"
#include "shared/level/collision.hpp"

namespace sortie {

struct Ladder {};

inline std::vector<Ladder> ladders_of(std::span<const Marker>, const Collision&) {
    return {};
}

/// All of a level that movement depends on.
struct Terrain {
    const Collision& collision;
    std::span<const Ladder> ladders;
};

}  // namespace sortie
