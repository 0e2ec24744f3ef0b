#include "shared/rules/scene/prop_solid.hpp"

#include <algorithm>

namespace sortie {
namespace {

/// In the solid's own axes.
Vec3 clamp_into_solid(const PropSolid& solid, Vec3 point) {
    const Vec3 half = solid.half;
    if (solid.shape == PropShape::ball) return limited(point, half.x);
    const float height = std::clamp(point.y, -half.y, half.y);
    if (solid.shape == PropShape::cylinder) return limited(flat(point), half.x) + up(height);
    return {std::clamp(point.x, -half.x, half.x), height, std::clamp(point.z, -half.z, half.z)};
}

}  // namespace

float PropSolid::outer_radius() const {
    if (shape == PropShape::ball) return half.x;
    return length(shape == PropShape::box ? half : Vec3{half.x, half.y, 0});
}

Box PropSolid::bounds() const {
    const auto extent = [&](Vec3 axis) {
        if (shape == PropShape::ball) return half.x;
        const Vec3 own = orientation.to_local(axis);
        const float across = shape == PropShape::box
                                 ? std::abs(own.x) * half.x + std::abs(own.z) * half.z
                                 : length(flat(own)) * half.x;
        return across + std::abs(own.y) * half.y;
    };
    const Vec3 reach{extent({1, 0, 0}), extent({0, 1, 0}), extent({0, 0, 1})};
    return {centre - reach, centre + reach};
}

Vec3 PropSolid::nearest_to(Vec3 point) const {
    const Vec3 own = orientation.to_local(point - centre);
    return point + orientation.to_world(clamp_into_solid(*this, own) - own);
}

Vec3 PropSolid::inertia(float mass) const {
    const Vec3 square{half.x * half.x, half.y * half.y, half.z * half.z};
    if (shape == PropShape::ball) return square * (0.4F * mass);
    if (shape == PropShape::box) {
        return Vec3{square.y + square.z, square.x + square.z, square.x + square.y} * (mass / 3);
    }
    const float tumbling = square.x / 4 + square.y / 3;
    return Vec3{tumbling, square.x / 2, tumbling} * mass;
}

std::optional<float> cast_at(const PropSolid& solid, const Sweep& sweep) {
    constexpr float touching = 1e-3F;
    constexpr int most_steps = 16;
    const Vec3 from = solid.orientation.to_local(sweep.from - solid.centre);
    const Vec3 travel = solid.orientation.to_local(sweep.to - sweep.from);
    // The solid is convex, so it lies behind the plane through its nearest point, and it is safe
    // to advance as far as that plane.
    float fraction = 0;
    for (int step = 0; step < most_steps; ++step) {
        const Vec3 place = from + travel * fraction;
        const Vec3 towards = clamp_into_solid(solid, place) - place;
        const float gap = length(towards) - sweep.radius;
        if (gap <= touching) return fraction;
        const float closing = dot(travel, normalised(towards));
        if (closing * (1 - fraction) < gap) break;
        fraction += gap / closing;
    }
    return std::nullopt;
}

}  // namespace sortie
