#pragma once

#include "shared/core/math.hpp"
#include "shared/core/vec3.hpp"

namespace sortie {

/// A unit quaternion, from a thing's own axes to the world's.
struct Orientation {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 1;

    static Orientation upright(double yaw) {
        const math::SinCos half = math::sin_cos(math::radians(yaw) / 2);
        return {0, static_cast<float>(half.sin), 0, static_cast<float>(half.cos)};
    }

    constexpr Vec3 to_world(Vec3 v) const {
        const Vec3 axis{x, y, z};
        const Vec3 twice = cross(axis, v) * 2;
        return v + twice * w + cross(axis, twice);
    }
    constexpr Vec3 to_local(Vec3 v) const { return Orientation{-x, -y, -z, w}.to_world(v); }

    /// Of length one. Upright, if it is too short or too long to be scaled.
    Orientation unit() const {
        const float size = std::sqrt(x * x + y * y + z * z + w * w);
        if (size > 1e-6F && size < 1e6F) return {x / size, y / size, z / size, w / size};
        return {};
    }

    /// After a small turn about a world axis, whose length is the angle in radians.
    Orientation turned(Vec3 turn) const {
        const Vec3 axis{x, y, z};
        const Vec3 half = turn * 0.5F;
        const Vec3 moved = axis + half * w + cross(half, axis);
        return Orientation{moved.x, moved.y, moved.z, w - dot(half, axis)}.unit();
    }
};
SORTIE_FIELDS(Orientation, x, y, z, w);

/// An orientation to about a tenth of a degree. All four parts travel, so that a steady turn is a
/// small change in each.
struct CoarseOrientation {
    static constexpr std::int16_t steps = 1024;

    std::int16_t x = 0;
    std::int16_t y = 0;
    std::int16_t z = 0;
    std::int16_t w = steps;

    static constexpr CoarseOrientation of(Orientation exact) {
        const auto part = [](double value) {
            return static_cast<std::int16_t>(math::round_to_int(value * steps));
        };
        return {part(exact.x), part(exact.y), part(exact.z), part(exact.w)};
    }
    Orientation value() const {
        const auto part = [](std::int16_t raw) { return static_cast<float>(raw); };
        return Orientation{part(x), part(y), part(z), part(w)}.unit();
    }
};
SORTIE_FIELDS(CoarseOrientation, x, y, z, w);

}  // namespace sortie
