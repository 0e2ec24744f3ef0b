#include "shared/core/random.hpp"

#include <bit>
#include <cmath>

#include "shared/core/hash.hpp"
#include "shared/core/math.hpp"

namespace sortie {

Random Random::stream(std::uint64_t seed, std::string_view name) {
    return Random{seed}.keyed(hash_bytes(as_bytes(name)));
}

float Random::normal(float mean, float deviation) {
    const double radius = std::sqrt(-2 * math::log(1.0 - fraction()));
    const double angle = 2 * std::numbers::pi * fraction();
    return mean + deviation * static_cast<float>(radius * math::sin_cos(angle).cos);
}

float Random::binomial(float mean, float deviation) {
    const int heads = std::popcount(bits() >> 48U);
    return mean + deviation * static_cast<float>(heads - 8) / 2;
}

}  // namespace sortie
