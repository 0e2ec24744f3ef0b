// This runs twice: with the compiler's vectors, and with the plain lanes that MSVC would use.

#include "shared/core/lanes.hpp"

#include <array>
#include <cmath>
#include <functional>
#include <limits>

#include <gtest/gtest.h>

namespace sortie {
namespace {

constexpr float endless = std::numeric_limits<float>::infinity();
constexpr std::array awkward{0.0F,  -0.0F,  1.0F,    0.1F,     -7.3F, 1e-40F,
                             3e38F, 1e-20F, endless, -endless, NAN,   16777216.0F};

/// A NaN's sign differs from one kind of CPU to another, so all count as one.
std::uint32_t bits_of(float value) {
    return std::bit_cast<std::uint32_t>(std::isnan(value) ? NAN : value);
}

/// Every pair of awkward values passes through every lane.
template <class Four, class One>
void expect_as_lone_floats(const Four& four, const One& one) {
    std::array<float, 2 * awkward.size()> twice{};
    for (std::size_t i = 0; i < twice.size(); ++i) twice.at(i) = awkward.at(i % awkward.size());
    for (std::size_t a = 0; a < awkward.size(); ++a) {
        for (std::size_t b = 0; b < awkward.size(); ++b) {
            const Float4 got = four(load_four(&twice.at(a)), load_four(&twice.at(b)));
            for (std::size_t lane = 0; lane < 4; ++lane) {
                const float x = twice.at(a + lane);
                const float y = twice.at(b + lane);
                ASSERT_EQ(bits_of(got[lane]), bits_of(one(x, y))) << x << " and " << y;
            }
        }
    }
}

TEST(Lanes, ArithmeticGivesTheBitsOfLoneFloats) {
    const auto check = [](const auto& operation) { expect_as_lone_floats(operation, operation); };
    check(std::plus{});
    check(std::minus{});
    check(std::multiplies{});
    check(std::divides{});
    check([](auto a, auto b) { return (0.3F + a) * a + b * (b - 1.7F); });
}

TEST(Lanes, ComparisonsChooseAsTheyDoForLoneFloats) {
    const auto check = [](const auto& holds) {
        expect_as_lone_floats([&](Float4 a, Float4 b) { return choose(holds(a, b), a, b); },
                              [&](float a, float b) { return holds(a, b) ? a : b; });
    };
    check(std::less{});
    check(std::less_equal{});
    check(std::greater{});
    check(std::greater_equal{});
    check([](auto a, auto b) { return (a > 0) & (b > 0); });
}

TEST(Lanes, AMaskHasOneBitForEachLaneInOrder) {
    const Float4 values{1, 2, 3, 4};
    EXPECT_EQ(lanes_of(values > 4), 0b0000U);
    EXPECT_EQ(lanes_of(values > 3), 0b1000U);
    EXPECT_EQ(lanes_of(values <= 1), 0b0001U);
    EXPECT_EQ(lanes_of((values > 1) & (values < 3)), 0b0010U);
    EXPECT_EQ(lanes_of(values > 0), 0b1111U);
}

}  // namespace
}  // namespace sortie
