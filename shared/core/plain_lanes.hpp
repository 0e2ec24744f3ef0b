#pragma once

// Lanes for a compiler with no vector types of GCC's kind, such as MSVC. The bits are the same.

#include <array>
#include <cstdint>
#include <functional>

namespace sortie {

template <class Number>
struct Lanes {
    std::array<Number, 4> lanes;

    Lanes() = default;
    Lanes(Number all) : lanes{all, all, all, all} {}
    Lanes(Number a, Number b, Number c, Number d) : lanes{a, b, c, d} {}

    Number operator[](std::size_t lane) const { return lanes[lane]; }
    Number& operator[](std::size_t lane) { return lanes[lane]; }

    friend Lanes operator+(Lanes a, Lanes b) { return a.with<Number>(b, std::plus{}); }
    friend Lanes operator-(Lanes a, Lanes b) { return a.with<Number>(b, std::minus{}); }
    friend Lanes operator*(Lanes a, Lanes b) { return a.with<Number>(b, std::multiplies{}); }
    friend Lanes operator/(Lanes a, Lanes b) { return a.with<Number>(b, std::divides{}); }
    friend Lanes<bool> operator<(Lanes a, Lanes b) { return a.with<bool>(b, std::less{}); }
    friend Lanes<bool> operator<=(Lanes a, Lanes b) { return a.with<bool>(b, std::less_equal{}); }
    friend Lanes<bool> operator>(Lanes a, Lanes b) { return b < a; }
    friend Lanes<bool> operator>=(Lanes a, Lanes b) { return b <= a; }
    friend Lanes<bool> operator&(Lanes a, Lanes b) { return a.with<bool>(b, std::logical_and{}); }

    template <class Result, class Operation>
    Lanes<Result> with(Lanes b, const Operation& apply) const {
        return {apply(lanes[0], b[0]), apply(lanes[1], b[1]), apply(lanes[2], b[2]),
                apply(lanes[3], b[3])};
    }
};

using Float4 = Lanes<float>;
using Mask4 = Lanes<bool>;

inline Float4 choose(Mask4 mask, Float4 yes, Float4 no) {
    for (std::size_t lane = 0; lane < 4; ++lane) no[lane] = mask[lane] ? yes[lane] : no[lane];
    return no;
}

inline unsigned lanes_of(Mask4 mask) {
    return (mask[0] ? 1U : 0U) | (mask[1] ? 2U : 0U) | (mask[2] ? 4U : 0U) | (mask[3] ? 8U : 0U);
}

}  // namespace sortie
