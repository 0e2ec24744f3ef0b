#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <vector>

#include "shared/core/vec3.hpp"

namespace sortie {

/// Every flyer fits in a ball of this radius.
inline constexpr float flyer_radius = 0.45F;

inline constexpr std::size_t max_air_nodes = 131'072;
inline constexpr float least_air_spacing = 1.5F;
inline constexpr float greatest_air_spacing = 64;

/// A point of a cubic lattice.
struct AirCell {
    std::int16_t x = 0;
    std::int16_t y = 0;
    std::int16_t z = 0;

    /// Returns the next cell along +X, +Y, +Z, -X, -Y or -Z.
    AirCell beside(unsigned side) const {
        const auto moved = [&](std::int16_t value, unsigned axis) {
            return static_cast<std::int16_t>(value + (side == axis ? 1 : 0) -
                                             (side == axis + 3 ? 1 : 0));
        };
        return {moved(x, 0), moved(y, 1), moved(z, 2)};
    }
    friend constexpr auto operator<=>(AirCell, AirCell) = default;
};

struct AirNode {
    static constexpr unsigned sides = 6;

    AirCell cell;
    std::uint16_t open = 0;  ///< A bit for each side by which a flyer can reach the next node.
};

/// The free air above a level's floors.
struct AirGraph {
    float spacing = least_air_spacing;
    std::vector<AirNode> nodes;  ///< They are sorted by cell.

    /// The lattice is raised by half a cell, so that no layer lies in a floor at height 0.
    Vec3 position(AirCell cell) const {
        return Vec3{static_cast<float>(cell.x), static_cast<float>(cell.y) + 0.5F,
                    static_cast<float>(cell.z)} *
               spacing;
    }

    /// Returns the eight cells that surround a position.
    std::array<AirCell, 8> cells_round(Vec3 point) const;
};

}  // namespace sortie
