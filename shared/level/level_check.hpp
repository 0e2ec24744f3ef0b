#pragma once

#include <string_view>

#include "shared/level/baked_level.hpp"

namespace sortie {

/// A NaN is out of range too.
constexpr bool within_level_range(Vec3 point) {
    return Box{{}, {}}.grown(max_level_coordinate).contains(point);
}

/// Tiles and polygons share the bits of Detour's references, so more tiles must each hold fewer.
std::size_t most_polygons_in_a_tile(std::size_t tiles);

/// Whether Detour's 32-bit references can name every polygon.
bool polygons_are_addressable(std::span<const NavTile> tiles);

/// Whether Detour can find an edge in these detail triangles. It crashes if it cannot.
bool has_outer_edge(ByteView detail_triangles);

/// Throws InputError unless the level is safe to give to Bullet, Detour and the simulation.
void check_level(const BakedLevel& level);

[[noreturn]] void refuse_damaged_level(std::string_view fault);

}  // namespace sortie
