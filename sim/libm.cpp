// Bullet and Recast call these, and the C library's versions round differently from CPU to CPU. A
// program that links the simulation defines them itself, and the shared libraries then call ours.
//
// libsortie leaves the engine's alone. It can, because a step asks Bullet for no rotation, and so
// for only the results that C fixes, such as acos(1). tests/sdk/engine.c holds it to that.

#include "shared/core/math.hpp"

namespace math = sortie::math;

extern "C" {

float sinf(float x) noexcept {
    return static_cast<float>(math::sin_cos(x).sin);
}
float cosf(float x) noexcept {
    return static_cast<float>(math::sin_cos(x).cos);
}
float asinf(float x) noexcept {
    return static_cast<float>(math::asin(x));
}
float acosf(float x) noexcept {
    return static_cast<float>(math::acos(x));
}
float atan2f(float y, float x) noexcept {
    return static_cast<float>(math::atan2(y, x));
}
float powf(float x, float y) noexcept {
    return static_cast<float>(math::pow(x, y));
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libm's are reserved.
void sincosf(float x, float* sine, float* cosine) noexcept {
    const math::SinCos both = math::sin_cos(x);
    *sine = static_cast<float>(both.sin);
    *cosine = static_cast<float>(both.cos);
}

}  // extern "C"
