#include "shared/level/shapes.hpp"

#include <gtest/gtest.h>

#include "shared/core/random.hpp"

namespace sortie::testing {
namespace {

TEST(Capsules, ASweepMeetsOneWhereSmallStepsDo) {
    constexpr int steps = 400;
    const Capsule capsule{{1, 0, -1}, 0.4F, 1.8F};
    Random random{1};
    const auto place = [&] {
        return capsule.foot +
               Vec3{random.between(-2, 2), random.between(-2, 4), random.between(-2, 2)};
    };
    int hits = 0;
    for (int trial = 0; trial < 1000; ++trial) {
        Sweep sweep{place(), place(), random.between(0, 0.5F)};
        if (trial % 4 == 0) sweep.to = sweep.from + up(random.between(-5, 5));
        const auto gap_at = [&](float along) {
            const Vec3 offset = sweep.from + (sweep.to - sweep.from) * along - capsule.foot;
            return length(offset - up(std::clamp(offset.y, 0.4F, 1.4F))) - 0.4F - sweep.radius;
        };
        const std::optional<float> entry = cast_at(capsule, sweep);
        if (entry) {
            ++hits;
            ASSERT_LT(gap_at(*entry), 1e-3F) << trial;
        }
        for (int step = 0; static_cast<float>(step) / steps < entry.value_or(1); ++step)
            ASSERT_GT(gap_at(static_cast<float>(step) / steps), -1e-3F) << trial;
    }
    EXPECT_GT(hits, 100);
}

}  // namespace
}  // namespace sortie::testing
