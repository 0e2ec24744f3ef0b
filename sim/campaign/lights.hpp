#pragma once

#include <span>

#include "shared/level/baked_level.hpp"

namespace sortie {

/// A point light, a spotlight or a sun.
struct LightSource {
    Vec3 position;
    Vec3 beam;
    float intensity = 0;  ///< In candela; of a sun, in lux.
    float range = 0;
    float least_alignment = -2;  ///< The cosine of its cone.
    bool sun = false;

    static LightSource spot(Vec3 position, Vec3 beam, float intensity, float range, float cone);

    /// With nothing in the way.
    float lux_at(Vec3 place) const;
    /// Where a ray from the place must reach.
    Vec3 source_for(Vec3 place) const;
};

std::vector<LightSource> lights_of(std::span<const Marker> markers);

}  // namespace sortie
