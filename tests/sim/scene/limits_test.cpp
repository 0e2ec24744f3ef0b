#include <gtest/gtest.h>

#include "yard.hpp"

namespace sortie::testing {
namespace {

void add_rows_of(Yard& yard, std::string_view name, int count, float height) {
    for (int i = 0; i < count; ++i) {
        const auto [row, column] = std::div(i, 16);
        yard.add_prop(
            name, Vec3{static_cast<float>(column), 0, static_cast<float>(row)} * 1.5F + up(height));
    }
}

TEST(PropLimits, OnlySoManyMoveInATickAndNoneIsLeftOut) {
    Yard yard{yard_props};
    add_rows_of(yard, "ball", 3 * max_moving_props, 5);
    for (Prop& prop : yard.edit().props.rows()) prop.wake();
    for (std::size_t tick = 1; tick <= 3; ++tick) {
        yard.run(1);
        const auto falling = std::ranges::count_if(
            yard.world().props.rows(), [](const Prop& prop) { return prop.velocity.y < 0; });
        EXPECT_EQ(falling, tick * max_moving_props);
    }
}

TEST(PropLimits, OnlySoManyExplodeInATickAndTheRestFollow) {
    Yard yard{yard_props};
    add_rows_of(yard, "barrel", max_prop_blasts + 4, 0);
    for (Prop& prop : yard.edit().props.rows()) prop.doom(1, {});
    yard.run(1);
    EXPECT_EQ(yard.cues(CueKind::explosion), max_prop_blasts);
    yard.run(1);
    EXPECT_EQ(yard.cues(CueKind::explosion), max_prop_blasts + 4);
}

TEST(PropLimits, APropRestsOnMoreTrianglesThanItIsTestedAgainst) {
    Mesh mesh = square_floor(20, {5, 0, 5});
    for (int i = 0; i < 400; ++i) {
        const auto [row, column] = std::div(i, 20);
        const Vec3 corner = Vec3{static_cast<float>(column), 0, static_cast<float>(row)} * 0.06F;
        add_floor(mesh, corner, corner + Vec3{0.06F, 0, 0.06F});
    }
    Yard yard{yard_props, mesh};
    const EntityId cube = yard.add_prop("cube", {0.6F, 0.2F, 0.6F});
    yard.edit_prop(cube).wake();
    yard.run_until_asleep(120);
    EXPECT_NEAR(yard.prop(cube).position.y, 0.4F, 0.01F);
}

}  // namespace
}  // namespace sortie::testing
