#include "shared/core/math.hpp"

#include <gtest/gtest.h>

#include "shared/core/quantised.hpp"
#include "shared/core/random.hpp"

namespace sortie::testing {
namespace {

TEST(Math, EachFunctionAgreesWithTheSystemsToFarBeyondAFloat) {
    constexpr double tolerance = 1e-9;
    Random random{1};
    for (int i = 0; i < 20'000; ++i) {
        const double wide = random.between(-1000, 1000);
        const double unit = random.between(-1, 1);
        const double positive = random.between(0.001F, 50);
        ASSERT_NEAR(math::sin_cos(wide).sin, std::sin(wide), tolerance) << wide;
        ASSERT_NEAR(math::sin_cos(wide).cos, std::cos(wide), tolerance) << wide;
        ASSERT_NEAR(math::atan2(unit, wide), std::atan2(unit, wide), tolerance)
            << unit << ' ' << wide;
        ASSERT_NEAR(math::asin(unit), std::asin(unit), tolerance) << unit;
        ASSERT_NEAR(math::acos(unit), std::acos(unit), tolerance) << unit;
        ASSERT_NEAR(math::log(positive), std::log(positive), tolerance) << positive;
        ASSERT_NEAR(math::exp(wide / 20) / std::exp(wide / 20), 1, tolerance) << wide;
        ASSERT_NEAR(math::pow(positive, 4 * unit) / std::pow(positive, 4 * unit), 1, tolerance);
    }
}

TEST(Math, RoundingToAnIntegerSaturatesAndTakesNanAsZero) {
    EXPECT_EQ(math::floor_to_int(-0.5), -1);
    EXPECT_EQ(math::round_to_int(2.5), 3);
    EXPECT_EQ(math::floor_to_int(1e30), 2'000'000'000);
    EXPECT_EQ(math::floor_to_int(-std::numeric_limits<double>::infinity()), -2'000'000'000);
    EXPECT_EQ(math::floor_to_int(std::numeric_limits<double>::quiet_NaN()), 0);
}

TEST(Quantised, AnAimKeepsItsDirectionAndAnAngleWraps) {
    const Vec3 direction = normalised({1, -2, 3});
    EXPECT_LT(distance(Aim::along(direction).direction(), direction), 1e-4);
    EXPECT_EQ(Angle::of(270), Angle::of(-90));
    EXPECT_EQ(Aim::along({1, 0, 0}).yaw, Angle::of(90));
}

TEST(Random, ItGivesThePublishedSplitMix64Sequence) {
    Random random{1234567};
    EXPECT_EQ(random.bits(), 6457827717110365317U);
    EXPECT_EQ(random.bits(), 3203168211198807973U);
    EXPECT_EQ(random.bits(), 9817491932198370423U);
}

TEST(Random, StreamsDifferByNameBySeedAndByKey) {
    const Random fire = Random::stream(1, "fire");
    const std::set states{fire.state, Random::stream(1, "brains").state,
                          Random::stream(2, "fire").state, fire.keyed(0).state,
                          fire.keyed(1).state};
    EXPECT_EQ(states.size(), 5U);
}

TEST(Random, EveryValueBelowACountIsAsLikely) {
    Random random{3};
    std::array<int, 6> seen{};
    for (int i = 0; i < 60'000; ++i) ++seen.at(random.below(6));
    for (const int count : seen) EXPECT_NEAR(count, 10'000, 400);
}

}  // namespace
}  // namespace sortie::testing
