#include "sim/agents/spatial_grid.hpp"

#include <gmock/gmock.h>

#include "shared/core/random.hpp"

namespace sortie::testing {
namespace {

Vec3 place_within(float extent, Random& random) {
    return {random.between(-extent, extent), 0, random.between(-extent, extent)};
}

TEST(PresenceGrid, ItFindsExactlyWhatIsInReachHoweverMuchItHolds) {
    Random random{1};
    SpatialGrid grid;
    std::size_t total = 0;
    for (const std::uint32_t count : {3000, 0, 1, 31, 32, 33, 256, 257, 5}) {
        const float extent = count == 32 ? 5 : 150;
        grid.clear();
        for (std::uint32_t i = 1; i <= count; ++i)
            grid.add({{i}, {place_within(extent, random), random.between(0.1F, 2), 4}});
        grid.build();

        for (int question = 0; question < 300; ++question) {
            const Vec3 centre = place_within(extent, random);
            const float reach = random.between(0, question % 2 == 0 ? 8 : 80);
            std::vector<EntityId> expected;
            for (const auto& [id, shape] : grid.all()) {
                const float within = reach + shape.radius;
                if (length_squared(shape.foot - centre) <= within * within) expected.push_back(id);
            }
            std::vector<EntityId> found;
            grid.near(centre, reach,
                      [&](const BroadphaseProxy& near) { found.push_back(near.id); });
            std::ranges::sort(found);
            std::ranges::sort(expected);
            ASSERT_EQ(found, expected) << count << " things, within " << reach;
            total += found.size();
        }
    }
    EXPECT_GT(total, 10'000U);
}

}  // namespace
}  // namespace sortie::testing
