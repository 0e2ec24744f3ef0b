#pragma once

#include <span>

#include "shared/level/baked_level.hpp"

namespace sortie {

/// A point light, a spotlight or a sun.
struct LightSource {
    Vec3 position;
    Vec3 beam;
    float intensity = 0;  ///< This is in candela, or in lux for a sun.
    float range = 0;
    float least_alignment = -2;  ///< This is the cosine of its cone's angle.
    bool sun = false;

    static LightSource spot(Vec3 position, Vec3 beam, float intensity, float range, float cone);

    /// Returns the light that falls on a point if nothing is in the way.
    float lux_at(Vec3 point) const;
    /// Returns where a ray from the point must reach for the light to fall on it.
    Vec3 source_for(Vec3 point) const;
};

std::vector<LightSource> lights_of(std::span<const Marker> markers);

}  // namespace sortie
