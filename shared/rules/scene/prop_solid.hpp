#pragma once

#include <optional>

#include "shared/level/shapes.hpp"
#include "shared/rules/scene/orientation.hpp"

namespace sortie {

/// A cylinder's axis is its own Y.
SORTIE_ENUM(PropShape, box, cylinder, ball);

/// The room that a prop takes up.
struct PropSolid {
    PropShape shape = PropShape::box;
    Vec3 half;  ///< Half its size along each of its own axes. For a round shape, x is the radius.
    Vec3 centre;
    Orientation orientation;

    /// Of the largest sphere inside it, and of the smallest round it.
    float inner_radius() const { return std::min({half.x, half.y, half.z}); }
    float outer_radius() const;
    Box bounds() const;

    /// The point itself, if it is inside.
    Vec3 nearest_to(Vec3 point) const;
    float distance_to(Vec3 point) const { return distance(point, nearest_to(point)); }

    /// The moments of inertia about its own axes, if it is filled evenly.
    Vec3 inertia(float mass) const;
};

/// How far along the sweep it meets the solid. Zero if it starts inside.
std::optional<float> cast_at(const PropSolid& solid, const Sweep& sweep);

}  // namespace sortie
