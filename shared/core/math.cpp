#include "shared/core/math.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace sortie::math {
namespace {

using std::numbers::ln2;
using std::numbers::pi;
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

template <std::size_t Terms, class Coefficient>
constexpr std::array<double, Terms> series(Coefficient coefficient) {
    std::array<double, Terms> terms{};
    for (std::size_t k = 0; k < Terms; ++k) terms[k] = coefficient(static_cast<int>(k));
    return terms;
}

constexpr double factorial(int n) {
    double product = 1;
    for (int i = 2; i <= n; ++i) product *= i;
    return product;
}

constexpr double alternating(int k) {
    return k % 2 == 0 ? 1 : -1;
}

// Taylor series, each with enough terms for about 1e-11 on its reduced range.
constexpr auto sin_terms = series<6>([](int k) { return alternating(k) / factorial(2 * k + 1); });
constexpr auto cos_terms = series<7>([](int k) { return alternating(k) / factorial(2 * k); });
constexpr auto atan_terms = series<9>([](int k) { return alternating(k) / (2 * k + 1); });
constexpr auto atanh_terms = series<9>([](int k) { return 1.0 / (2 * k + 1); });
constexpr auto exp_terms = series<11>([](int k) { return 1 / factorial(k); });

template <std::size_t Terms>
double polynomial(const std::array<double, Terms>& terms, double x) {
    double sum = terms.back();
    for (std::size_t k = Terms - 1; k-- > 0;) sum = sum * x + terms[k];
    return sum;
}

/// Takes x from 0 to 1. Above tan 15°, turning by 30° brings x back within the series' reach.
double atan_of_fraction(double x) {
    using std::numbers::sqrt3;
    const bool turned = x > 2 - sqrt3;
    if (turned) x = (x * sqrt3 - 1) / (x + sqrt3);
    return x * polynomial(atan_terms, x * x) + (turned ? pi / 6 : 0);
}

}  // namespace

SinCos sin_cos(double angle) {
    if (!std::isfinite(angle)) return {not_a_number, not_a_number};
    if (std::abs(angle) > 1e9) angle = std::fmod(angle, 2 * pi);
    const std::int32_t quarters = round_to_int(angle * (2 / pi));
    const double x = angle - quarters * (pi / 2);
    const double sine = x * polynomial(sin_terms, x * x);
    const double cosine = polynomial(cos_terms, x * x);
    const std::array turned{sine, cosine, -sine, -cosine, sine};
    const std::uint32_t quarter = static_cast<std::uint32_t>(quarters) % 4;
    return {turned[quarter], turned[quarter + 1]};
}

double atan2(double y, double x) {
    if (std::isnan(x) || std::isnan(y)) return not_a_number;
    const double rise = std::abs(y);
    const double run = std::abs(x);
    double angle = rise == 0 ? 0 : pi / 4;
    if (rise < run) angle = atan_of_fraction(rise / run);
    if (rise > run) angle = pi / 2 - atan_of_fraction(run / rise);
    return std::copysign(std::signbit(x) ? pi - angle : angle, y);
}

double asin(double x) {
    return atan2(x, std::sqrt((1 - x) * (1 + x)));
}

double acos(double x) {
    return atan2(std::sqrt((1 - x) * (1 + x)), x);
}

double exp(double x) {
    if (std::isnan(x)) return not_a_number;
    x = std::clamp(x, -800.0, 800.0);
    const std::int32_t doublings = round_to_int(x / ln2);
    return std::ldexp(polynomial(exp_terms, x - doublings * ln2), doublings);
}

double log(double x) {
    if (std::isnan(x) || x < 0) return not_a_number;
    if (x == 0) return -infinity;
    if (x == infinity) return infinity;
    int doublings = 0;
    double mantissa = std::frexp(x, &doublings);
    if (mantissa < std::numbers::sqrt2 / 2) {
        mantissa *= 2;
        --doublings;
    }
    const double s = (mantissa - 1) / (mantissa + 1);
    return 2 * s * polynomial(atanh_terms, s * s) + doublings * ln2;
}

double pow(double base, double exponent) {
    if (exponent == 0 || base == 1) return 1;
    if (base < 0 && exponent != std::floor(exponent)) return not_a_number;
    const double size = exp(exponent * log(std::abs(base)));
    return base < 0 && std::abs(std::fmod(exponent, 2)) == 1 ? -size : size;
}

}  // namespace sortie::math
