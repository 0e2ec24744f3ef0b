#pragma once

#include "sim/world.hpp"

namespace sortie {

/// Of every field. `known` spares hashing the first projectiles again, and changes no result.
std::uint64_t hash_world(const World& world, std::span<const std::uint64_t> known = {});

}  // namespace sortie
