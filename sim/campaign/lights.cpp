#include "sim/campaign/lights.hpp"

#include "shared/core/quantised.hpp"

namespace sortie {
namespace {

/// A colour filters a white light. These are the shares of its luminance in ITU-R BT.709.
float luminance_of(Vec3 colour) {
    return static_cast<float>(0.2126 * colour.x + 0.7152 * colour.y + 0.0722 * colour.z);
}

}  // namespace

LightSource LightSource::spot(Vec3 position, Vec3 beam, float intensity, float range, float cone) {
    return {position, beam, intensity, range, static_cast<float>(math::cos_degrees(cone))};
}

float LightSource::lux_at(Vec3 point) const {
    if (sun) return intensity;
    const float squared = length_squared(point - position);
    if (squared > range * range || dot(beam, normalised(point - position)) < least_alignment)
        return 0;
    return intensity / std::max(squared, 0.01F);
}

Vec3 LightSource::source_for(Vec3 point) const {
    constexpr float to_the_sky = 500;
    // A lamp is often set in the surface that it hangs from.
    constexpr float clear_of_its_fitting = 0.1F;
    return sun ? point - beam * to_the_sky
               : position + normalised(point - position) * clear_of_its_fitting;
}

std::vector<LightSource> lights_of(std::span<const Marker> markers) {
    constexpr float usual_intensity = 500;
    constexpr float usual_range = 50;
    std::vector<LightSource> lamps;
    for (const Marker& marker : markers) {
        if (marker.kind != "light" && marker.kind != "sun") continue;
        LightSource lamp = LightSource::spot(
            marker.position, Aim{Angle::of(marker.yaw), Angle::of(marker.pitch)}.direction(),
            (marker.intensity > 0 ? marker.intensity : usual_intensity) *
                luminance_of(marker.colour),
            marker.radius > 0 ? marker.radius : usual_range, marker.cone);
        if (marker.cone == 0) lamp.least_alignment = LightSource{}.least_alignment;
        lamp.sun = marker.kind == "sun";
        lamps.push_back(lamp);
    }
    return lamps;
}

}  // namespace sortie
