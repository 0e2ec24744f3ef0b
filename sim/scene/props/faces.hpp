#pragma once

#include <boost/container/static_vector.hpp>

#include "shared/rules/scene/prop_solid.hpp"

namespace sortie {

/// A convex polygon, a line or a point. Two octagons clip to sixteen corners at most.
using PropFace = boost::container::static_vector<Vec3, 20>;

/// The side of the solid that looks along `direction`. Its farthest point that way is a corner.
PropFace face_towards(const PropSolid& solid, Vec3 direction);

/// The part of `face` that lies over `base`, seen along `direction`. If `base` is a line, the part
/// between its ends.
PropFace part_over(PropFace face, const PropFace& base, Vec3 direction);

}  // namespace sortie
