#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "shared/level/baked_level.hpp"

namespace sortie {

/// A bit for each of a level's doors, in the order of their markers.
using DoorMask = std::uint16_t;

/// Detour gives a polygon sixteen flags, and one of them says that it is ground.
inline constexpr std::size_t max_doors = 15;
inline constexpr DoorMask every_door = (1U << max_doors) - 1;

/// An upright slab that is either there or not.
struct Door {
    static constexpr float half_thickness = 0.1F;

    Vec3 foot;    ///< This is the middle of its lower edge.
    Vec3 facing;  ///< It is horizontal, and points through the doorway.
    float half_width = 1.5F;
    float height = 3;

    float in_front(Vec3 point) const { return dot(point - foot, facing); }
    /// Whether feet there are within `margin` of it, seen from above, and on its floor.
    bool is_near(Vec3 feet, float margin) const;
    /// The corners of the ground that is within `margin` of it, in order round it.
    std::array<Vec3, 4> footprint(float margin) const;
};
SORTIE_FIELDS(Door, foot, facing, half_width, height);

std::vector<Door> doors_of(std::span<const Marker> markers);

inline constexpr std::size_t triangles_in_a_door = 12;

/// Appends a box to the mesh for each door.
void add_doors(Mesh& mesh, std::span<const Door> doors);

}  // namespace sortie
