#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

// Four floats at once. Each lane rounds as a lone float would, so the bits are the same.

#if defined(__GNUC__) && !defined(SORTIE_PLAIN_LANES)
namespace sortie {

using Float4 = float __attribute__((vector_size(16)));
using Mask4 = std::int32_t __attribute__((vector_size(16)));

inline Float4 choose(Mask4 mask, Float4 yes, Float4 no) {
    return mask ? yes : no;
}

/// Gives a mask with a bit set for each lane in which a comparison held.
inline unsigned lanes_of(Mask4 mask) {
#ifdef __SSE2__
    return __builtin_ia32_movmskps(std::bit_cast<Float4>(mask));
#else
    return (mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8);
#endif
}

}  // namespace sortie
#else
#include "shared/core/plain_lanes.hpp"
#endif

namespace sortie {

inline Float4 in_every_lane(float value) {
    return Float4{value, value, value, value};
}

inline Float4 load_four(const float* first) {
    Float4 four;
    std::memcpy(&four, first, sizeof four);
    return four;
}

inline Float4 least(Float4 a, Float4 b) {
    return choose(a < b, a, b);
}

inline Float4 greatest(Float4 a, Float4 b) {
    return choose(a > b, a, b);
}

/// Clears the lowest set bit, and gives its index.
inline int take_lowest(unsigned& bits) {
    const int index = std::countr_zero(bits);
    bits &= bits - 1;
    return index;
}

/// Calls `visit(i)` for each index from `first` up to `end` that passes, in order. `test(i)` tries
/// the four from i, and so may read three past the end.
template <class Test, class Visit>
void for_each_passing(std::size_t first, std::size_t end, const Test& test, const Visit& visit) {
    // Testing a batch before visiting any spares a branch that cannot be predicted.
    constexpr std::size_t batch = 32;
    for (; first < end; first += batch) {
        const std::size_t count = std::min(end - first, batch);
        unsigned passed = 0;
        for (std::size_t i = 0; i < count; i += 4) passed |= lanes_of(test(first + i)) << i;
        passed &= static_cast<unsigned>((std::uint64_t{1} << count) - 1);
        while (passed != 0) visit(first + take_lowest(passed));
    }
}

}  // namespace sortie
