#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "shared/core/fields.hpp"

namespace sortie {

/// A position or a direction, in metres. Y is up, and the axes are right-handed.
struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;

    friend constexpr bool operator==(Vec3, Vec3) = default;
};
SORTIE_FIELDS(Vec3, x, y, z);

constexpr Vec3 operator+(Vec3 a, Vec3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
constexpr Vec3 operator-(Vec3 a, Vec3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
constexpr Vec3 operator-(Vec3 v) {
    return {-v.x, -v.y, -v.z};
}
constexpr Vec3 operator*(Vec3 v, float k) {
    return {v.x * k, v.y * k, v.z * k};
}
constexpr Vec3 operator/(Vec3 v, float k) {
    return {v.x / k, v.y / k, v.z / k};
}
constexpr Vec3& operator+=(Vec3& a, Vec3 b) {
    return a = a + b;
}
constexpr Vec3& operator-=(Vec3& a, Vec3 b) {
    return a = a - b;
}

constexpr Vec3 up(float height) {
    return {0, height, 0};
}
constexpr Vec3 flat(Vec3 v) {
    return {v.x, 0, v.z};
}
constexpr float dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
constexpr Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
constexpr Vec3 lerp(Vec3 a, Vec3 b, float t) {
    return a + (b - a) * t;
}
constexpr float length_squared(Vec3 v) {
    return dot(v, v);
}
inline float length(Vec3 v) {
    return std::sqrt(length_squared(v));
}
inline float distance(Vec3 a, Vec3 b) {
    return length(b - a);
}

/// The unit vector along `v`, or zero if `v` is too short to have a direction.
inline Vec3 normalised(Vec3 v) {
    const float size = length(v);
    return size > 1e-12F ? v / size : Vec3{};
}

/// Gives `v`, shortened if it is longer than `most`.
inline Vec3 limited(Vec3 v, float most) {
    return length_squared(v) > most * most ? v * (most / length(v)) : v;
}

inline bool is_finite(Vec3 v) {
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

/// An axis-aligned box, empty until it includes a point.
struct Box {
    static constexpr float huge = std::numeric_limits<float>::max();

    Vec3 min{huge, huge, huge};
    Vec3 max{-huge, -huge, -huge};

    constexpr void include(Vec3 p) { include(Box{p, p}); }
    constexpr void include(const Box& b) {
        min = {std::min(min.x, b.min.x), std::min(min.y, b.min.y), std::min(min.z, b.min.z)};
        max = {std::max(max.x, b.max.x), std::max(max.y, b.max.y), std::max(max.z, b.max.z)};
    }
    constexpr Box grown(float by) const { return {min - Vec3{by, by, by}, max + Vec3{by, by, by}}; }
    constexpr Vec3 size() const { return max - min; }
    constexpr Vec3 centre() const { return (min + max) * 0.5F; }
    constexpr bool overlaps(const Box& b) const {
        return min.x <= b.max.x && b.min.x <= max.x && min.y <= b.max.y && b.min.y <= max.y &&
               min.z <= b.max.z && b.min.z <= max.z;
    }
    constexpr bool contains(Vec3 p) const { return overlaps({p, p}); }

    friend constexpr bool operator==(const Box&, const Box&) = default;
};
SORTIE_FIELDS(Box, min, max);

}  // namespace sortie
