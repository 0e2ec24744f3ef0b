#pragma once

#include <optional>

#include "shared/core/vec3.hpp"

namespace sortie {

/// A sphere's straight movement. With no radius it is a ray.
struct Sweep {
    Vec3 from;
    Vec3 to;
    float radius = 0;

    Vec3 at(float fraction) const { return lerp(from, to, fraction); }
};

/// An upright capsule. Its height includes both caps.
struct Capsule {
    Vec3 foot;
    float radius = 0;
    float height = 0;

    Vec3 centre() const { return foot + up(height / 2); }

    /// The distance is negative inside the capsule.
    float distance_to(Vec3 point) const {
        const float level = std::max(radius, std::min(point.y - foot.y, height - radius));
        return distance(point, foot + up(level)) - radius;
    }
};

SORTIE_FIELDS(Capsule, foot, radius, height);

/// Gives how far along the sweep it meets the capsule, which is zero if it starts inside.
std::optional<float> cast_at(const Capsule& capsule, const Sweep& sweep);

}  // namespace sortie
