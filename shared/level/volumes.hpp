#pragma once

#include <array>
#include <cmath>

#include "shared/level/baked_level.hpp"

namespace sortie {

/// An upright box that is turned about the vertical.
struct Volume {
    Vec3 foot;             ///< This is the middle of its base.
    Vec3 facing{0, 0, 1};  ///< It is horizontal.
    Vec3 size;             ///< These are its width, its height, and its depth along `facing`.

    /// Gives the box of the marker's mesh, or else of its `size`.
    static Volume of(const Marker& marker);

    Vec3 across() const { return {facing.z, 0, -facing.x}; }
    Vec3 centre() const { return foot + up(size.y / 2); }
    float in_front(Vec3 point) const { return dot(point - foot, facing); }
    float to_side(Vec3 point) const { return dot(point - foot, across()); }
    /// Tells whether the point is within `margin` of it, seen from above.
    bool covers(Vec3 point, float margin = 0) const {
        return std::abs(in_front(point)) <= size.z / 2 + margin &&
               std::abs(to_side(point)) <= size.x / 2 + margin;
    }
    /// Feet between these two heights are on the floor on which it stands.
    float lowest_floor() const { return foot.y - 1; }
    float highest_floor() const { return foot.y + std::max(size.y - 0.5F, 0.45F); }
    bool is_near(Vec3 feet, float margin) const {
        return covers(feet, margin) && feet.y >= lowest_floor() && feet.y < highest_floor();
    }
    /// Gives the corners of the ground that is within `margin` of it, in order round it.
    std::array<Vec3, 4> footprint(float margin) const;
    Vec3 nearest_to(Vec3 point) const;
    Box bounds() const;
    Mesh mesh() const;
};
SORTIE_FIELDS(Volume, foot, facing, size);

/// A sphere or a box that is tested against feet.
struct Zone {
    Vec3 centre;       ///< A box has the middle of its base here.
    float radius = 0;  ///< A box has that of the widest circle within it.
    Volume box;        ///< A sphere's has no size.

    static Zone of(const Marker& marker);

    bool is_box() const { return box.size != Vec3{}; }
    bool holds(Vec3 feet) const {
        // A box that stands on a floor holds feet that are a little below it.
        constexpr float slack = 0.25F;
        if (!is_box()) return distance(feet, centre) <= radius;
        return box.covers(feet) && feet.y >= box.foot.y - slack &&
               feet.y <= box.foot.y + box.size.y;
    }
    Volume outer_box() const {
        return is_box() ? box : Volume{centre - up(radius), {0, 0, 1}, Vec3{2, 2, 2} * radius};
    }
};
SORTIE_FIELDS(Zone, centre, radius, box);

/// Throws whoever enters its zone along an arc.
struct JumpPad {
    Zone zone;
    Vec3 to;
    float height = 0;  ///< The arc peaks this far above its higher end.

    static JumpPad of(const Marker& marker);

    /// Gives the velocity that carries feet from `from` along the arc. Gravity must be positive.
    Vec3 launch_velocity(Vec3 from, float gravity) const;
};

std::vector<JumpPad> jump_pads_of(std::span<const Marker> markers);
std::vector<Zone> kill_zones_of(std::span<const Marker> markers);

}  // namespace sortie
