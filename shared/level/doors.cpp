#include "shared/level/doors.hpp"

#include <cmath>

#include "shared/core/quantised.hpp"

namespace sortie {

bool Door::is_near(Vec3 feet, float margin) const {
    return std::abs(in_front(feet)) <= half_thickness + margin &&
           std::abs(cross(feet - foot, facing).y) <= half_width + margin && feet.y >= foot.y - 1 &&
           feet.y < foot.y + height - 0.5F;
}

std::array<Vec3, 4> Door::footprint(float margin) const {
    const Vec3 out = facing * (half_thickness + margin);
    const Vec3 aside = cross(facing, up(half_width + margin));
    return {foot - out - aside, foot - out + aside, foot + out + aside, foot + out - aside};
}

std::vector<Door> doors_of(std::span<const Marker> markers) {
    std::vector<Door> doors;
    for (const Marker& marker : markers) {
        if (marker.kind != "door" || doors.size() == max_doors) continue;
        Door door{marker.position, Aim{Angle::of(marker.yaw), {}}.direction()};
        if (marker.radius > 0) door.half_width = marker.radius;
        if (marker.height > 0) door.height = marker.height;
        doors.push_back(door);
    }
    return doors;
}

void add_doors(Mesh& mesh, std::span<const Door> doors) {
    constexpr std::array<std::array<std::uint32_t, 4>, triangles_in_a_door / 2> faces{
        {{0, 1, 2, 3}, {7, 6, 5, 4}, {0, 4, 5, 1}, {1, 5, 6, 2}, {2, 6, 7, 3}, {3, 7, 4, 0}}};
    for (const Door& door : doors) {
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (const float rise : {0.0F, door.height}) {
            for (const Vec3 corner : door.footprint(0)) mesh.vertices.push_back(corner + up(rise));
        }
        for (const auto& [a, b, c, d] : faces) {
            mesh.triangles.push_back({first + a, first + b, first + c});
            mesh.triangles.push_back({first + a, first + c, first + d});
        }
    }
}

}  // namespace sortie
