#pragma once

// Numbers held at the precision with which they travel, so that both ends compute with the same.

#include "shared/core/fields.hpp"
#include "shared/core/math.hpp"
#include "shared/core/vec3.hpp"

namespace sortie {

template <int StepsPerUnit>
struct Fixed {
    std::int32_t raw = 0;

    static constexpr Fixed of(float value) {
        return {math::round_to_int(static_cast<double>(value) * StepsPerUnit)};
    }
    constexpr float value() const { return static_cast<float>(raw) / StepsPerUnit; }

    friend constexpr bool operator==(Fixed, Fixed) = default;
};

/// A position to 1/128 of a metre.
struct Point {
    Fixed<128> x;
    Fixed<128> y;
    Fixed<128> z;

    static constexpr Point of(Vec3 v) {
        return {Fixed<128>::of(v.x), Fixed<128>::of(v.y), Fixed<128>::of(v.z)};
    }
    constexpr Vec3 value() const { return {x.value(), y.value(), z.value()}; }

    friend constexpr bool operator==(Point, Point) = default;
};
SORTIE_FIELDS(Point, x, y, z);

/// An angle as a share of a turn, which wraps round by itself.
template <std::signed_integral Raw>
struct Turn {
    static constexpr double steps_per_degree = (1U << (8 * sizeof(Raw))) / 360.0;

    Raw raw = 0;

    static constexpr Turn of(double degrees) {
        return {static_cast<Raw>(math::round_to_int(degrees * steps_per_degree))};
    }
    /// Gives degrees from -180 up to, but not including, 180.
    constexpr double degrees() const { return raw / steps_per_degree; }

    friend constexpr bool operator==(Turn, Turn) = default;
};

using Angle = Turn<std::int16_t>;
using CoarseAngle = Turn<std::int8_t>;

/// A direction. Yaw 0 looks along +Z and yaw 90 along +X; a positive pitch looks up.
struct Aim {
    Angle yaw;
    Angle pitch;

    static Aim along(Vec3 v) {
        return {Angle::of(math::degrees(math::atan2(v.x, v.z))),
                Angle::of(math::degrees(math::atan2(v.y, length(flat(v)))))};
    }
    Vec3 direction() const {
        const math::SinCos around = math::sin_cos(math::radians(yaw.degrees()));
        const math::SinCos above = math::sin_cos(math::radians(pitch.degrees()));
        return {static_cast<float>(around.sin * above.cos), static_cast<float>(above.sin),
                static_cast<float>(around.cos * above.cos)};
    }

    friend constexpr bool operator==(Aim, Aim) = default;
};
SORTIE_FIELDS(Aim, yaw, pitch);

}  // namespace sortie
