#pragma once

// libm's transcendental functions round differently from CPU to CPU. These use only operations
// that IEEE 754 defines exactly, and are accurate to well within a float's last bit.

#include <cstdint>
#include <numbers>

namespace sortie::math {

constexpr double radians(double degrees) {
    return degrees * (std::numbers::pi / 180);
}
constexpr double degrees(double radians) {
    return radians * (180 / std::numbers::pi);
}

/// Steps of this many degrees spread any number of points evenly round a circle.
inline constexpr double golden_angle = 137.50776405003785;

struct SinCos {
    double sin;
    double cos;
};

/// This is accurate for angles within a million radians, and deterministic for all.
SinCos sin_cos(double angle);
inline double cos_degrees(double angle) {
    return sin_cos(radians(angle)).cos;
}
double atan2(double y, double x);
double asin(double x);
double acos(double x);
double exp(double x);
double log(double x);
double pow(double base, double exponent);

/// Rounds down. Saturates near the ends of the range, where a plain cast is undefined; NaN gives 0.
constexpr std::int32_t floor_to_int(double x) {
    constexpr double limit = 2'000'000'000;
    if (x >= -limit && x <= limit) {
        const auto truncated = static_cast<std::int32_t>(x);
        return x < truncated ? truncated - 1 : truncated;
    }
    if (x > 0) return static_cast<std::int32_t>(limit);
    return x < 0 ? static_cast<std::int32_t>(-limit) : 0;
}

constexpr std::int32_t round_to_int(double x) {
    return floor_to_int(x + 0.5);
}

}  // namespace sortie::math
