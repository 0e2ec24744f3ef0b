#include "shared/level/volumes.hpp"

#include "shared/core/math.hpp"

namespace sortie {

Volume Volume::of(const Marker& marker) {
    const math::SinCos yaw = math::sin_cos(math::radians(marker.yaw));
    Volume volume{marker.position,
                  {static_cast<float>(yaw.sin), 0, static_cast<float>(yaw.cos)},
                  marker.size};
    if (marker.mesh.triangles.empty()) return volume;
    Box own;
    for (const Vec3 vertex : marker.mesh.vertices)
        own.include(Vec3{volume.to_side(vertex), vertex.y, volume.in_front(vertex)});
    volume.foot = flat(volume.foot) + volume.across() * own.centre().x +
                  volume.facing * own.centre().z + up(own.min.y);
    volume.size = own.size();
    return volume;
}

std::array<Vec3, 4> Volume::footprint(float margin) const {
    const Vec3 out = facing * (size.z / 2 + margin);
    const Vec3 aside = across() * -(size.x / 2 + margin);
    return {foot - out - aside, foot - out + aside, foot + out + aside, foot + out - aside};
}

Vec3 Volume::nearest_to(Vec3 point) const {
    return foot + across() * std::clamp(to_side(point), -size.x / 2, size.x / 2) +
           facing * std::clamp(in_front(point), -size.z / 2, size.z / 2) +
           up(std::clamp(point.y - foot.y, 0.0F, size.y));
}

Box Volume::bounds() const {
    Box box;
    for (const Vec3 corner : footprint(0)) box.include(Box{corner, corner + up(size.y)});
    return box;
}

Mesh Volume::mesh() const {
    constexpr std::array<std::array<std::uint32_t, 4>, 6> faces{
        {{3, 2, 1, 0}, {4, 5, 6, 7}, {1, 5, 4, 0}, {2, 6, 5, 1}, {3, 7, 6, 2}, {0, 4, 7, 3}}};
    Mesh mesh;
    for (const float rise : {0.0F, size.y}) {
        for (const Vec3 corner : footprint(0)) mesh.vertices.push_back(corner + up(rise));
    }
    for (const auto& [a, b, c, d] : faces) {
        mesh.triangles.push_back({a, b, c});
        mesh.triangles.push_back({a, c, d});
    }
    return mesh;
}

Zone Zone::of(const Marker& marker) {
    const bool is_pad = marker.kind == "jump_pad";
    Volume box = Volume::of(marker);
    if (box.size == Vec3{}) {
        const float usual_radius = is_pad ? 1 : 3;
        return {marker.position, marker.radius > 0 ? marker.radius : usual_radius};
    }
    // A pad's mesh is often a flat plate.
    if (is_pad) box.size.y = std::max(box.size.y, 0.5F);
    return {box.foot, std::min(box.size.x, box.size.z) / 2, box};
}

JumpPad JumpPad::of(const Marker& marker) {
    return {Zone::of(marker), marker.to.value_or(marker.position),
            marker.height > 0 ? marker.height : 2};
}

Vec3 JumpPad::launch_velocity(Vec3 from, float gravity) const {
    const float peak = std::max(from.y, to.y) + height;
    const float rising = std::sqrt(2 * (peak - from.y) / gravity);
    const float falling = std::sqrt(2 * (peak - to.y) / gravity);
    return flat(to - from) / std::max(rising + falling, 1e-3F) + up(gravity * rising);
}

std::vector<JumpPad> jump_pads_of(std::span<const Marker> markers) {
    std::vector<JumpPad> pads;
    for (const Marker& marker : markers) {
        if (marker.kind == "jump_pad") pads.push_back(JumpPad::of(marker));
    }
    return pads;
}

std::vector<Zone> kill_zones_of(std::span<const Marker> markers) {
    std::vector<Zone> zones;
    for (const Marker& marker : markers) {
        if (marker.kind == "kill") zones.push_back(Zone::of(marker));
    }
    return zones;
}

}  // namespace sortie
