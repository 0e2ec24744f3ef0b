#pragma once

#include "shared/core/math.hpp"
#include "shared/core/vec3.hpp"

namespace sortie {

/// A vector in doubles, for sums that a float's rounding would make drift.
struct Vec3d {
    double x = 0;
    double y = 0;
    double z = 0;

    static constexpr Vec3d of(Vec3 v) { return {v.x, v.y, v.z}; }
    constexpr Vec3 rounded() const {
        return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
    }
    constexpr Vec3d operator+(Vec3d v) const { return {x + v.x, y + v.y, z + v.z}; }
    constexpr Vec3d operator-(Vec3d v) const { return {x - v.x, y - v.y, z - v.z}; }
    constexpr Vec3d operator*(double k) const { return {x * k, y * k, z * k}; }
    constexpr double dot(Vec3d v) const { return x * v.x + y * v.y + z * v.z; }
    double length() const { return std::sqrt(dot(*this)); }

    // In degrees, as Aim has them.
    double yaw() const { return math::degrees(math::atan2(x, z)); }
    double pitch() const { return math::degrees(math::atan2(y, std::sqrt(x * x + z * z))); }
};

/// A place and three axes: the space in which a path, a shape or a part is written.
struct Pose {
    Vec3d origin;
    Vec3d left{1, 0, 0};
    Vec3d above{0, 1, 0};
    Vec3d forward{0, 0, 1};

    /// The angles are in degrees. A positive roll lifts the left side.
    static Pose of(Vec3d origin, double yaw, double pitch, double roll = 0) {
        const math::SinCos y = math::sin_cos(math::radians(yaw));
        const math::SinCos p = math::sin_cos(math::radians(pitch));
        const Pose upright{origin,
                           {y.cos, 0, -y.sin},
                           {-y.sin * p.sin, p.cos, -y.cos * p.sin},
                           {y.sin * p.cos, p.sin, y.cos * p.cos}};
        if (roll == 0) return upright;
        const math::SinCos r = math::sin_cos(math::radians(roll));
        return upright * Pose{.left = {r.cos, r.sin, 0}, .above = {-r.sin, r.cos, 0}};
    }

    constexpr Vec3d turn(Vec3d v) const { return left * v.x + above * v.y + forward * v.z; }
    constexpr Vec3d place(Vec3d v) const { return origin + turn(v); }
    /// The inverse of `turn`, while the axes have length 1.
    constexpr Vec3d turn_back(Vec3d v) const { return {left.dot(v), above.dot(v), forward.dot(v)}; }

    /// Where `inner`, which is written in this pose's space, is.
    constexpr Pose operator*(const Pose& inner) const {
        return {place(inner.origin), turn(inner.left), turn(inner.above), turn(inner.forward)};
    }
};

}  // namespace sortie
