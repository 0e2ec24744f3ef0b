#pragma once

#include <cstdint>
#include <string_view>

#include "shared/core/fields.hpp"

namespace sortie {

/// A SplitMix64 stream. Never draw twice in one argument list: C++ leaves their order open.
struct Random {
    std::uint64_t state = 0;

    /// Gives the stream called `name` under `seed`. Streams with other names are independent.
    static Random stream(std::uint64_t seed, std::string_view name);

    /// Derives an independent stream for `key`, without advancing this one.
    constexpr Random keyed(std::uint64_t key) const {
        return {Random{Random{state}.bits() ^ key}.bits()};
    }

    constexpr std::uint64_t bits() {
        std::uint64_t z = state += 0x9e3779b97f4a7c15;
        z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9;
        z = (z ^ (z >> 27U)) * 0x94d049bb133111eb;
        return z ^ (z >> 31U);
    }

    /// Draws a number from 0 to `count` - 1. The count must be below 2^32.
    constexpr std::uint32_t below(std::uint64_t count) {
        return static_cast<std::uint32_t>(((bits() >> 32U) * count) >> 32U);
    }

    /// Draws a number that is at least 0 and less than 1.
    constexpr float fraction() { return static_cast<float>(bits() >> 40U) * 0x1p-24F; }
    constexpr float between(float low, float high) { return low + (high - low) * fraction(); }
    constexpr bool chance(float probability) { return fraction() < probability; }

    float normal(float mean, float deviation);

    /// Sums sixteen coin tosses, so the draw is bell-shaped yet always within four deviations.
    float binomial(float mean, float deviation);
};
SORTIE_FIELDS(Random, state);

}  // namespace sortie
