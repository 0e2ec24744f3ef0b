#pragma once

#include "sim/world.hpp"

namespace sortie {

/// Of the parts that never change once they are made. They spare work, and change no result.
struct KnownHashes {
    std::span<const std::uint64_t> projectiles;            ///< Of the first so many.
    std::span<const std::optional<std::uint64_t>> frames;  ///< By their place in the history.
};

/// Of every field.
std::uint64_t hash_world(const World& world, const KnownHashes& known = {});

}  // namespace sortie
