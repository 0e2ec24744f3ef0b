#pragma once

// Bullet, Recast and Detour are amended to include this. It leads their calls to the functions of
// sim/libm.cpp, under names of their own, so that no other code in the process is affected.

#include <cmath>
#ifdef _LIBCPP_VERSION
#include <complex>  // It calls std::atan2f, so it must come before the macros.
#endif

extern "C" {
float exact_sinf(float x) noexcept;
float exact_cosf(float x) noexcept;
float exact_asinf(float x) noexcept;
float exact_acosf(float x) noexcept;
float exact_atan2f(float y, float x) noexcept;
float exact_powf(float x, float y) noexcept;
}

#define sinf exact_sinf
#define cosf exact_cosf
#define sincosf exact_sincosf
#define asinf exact_asinf
#define acosf exact_acosf
#define atan2f exact_atan2f
#define powf exact_powf
