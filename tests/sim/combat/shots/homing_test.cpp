#include "range.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view missiles = R"(
    [projectile]
    lazy = { speed = 5, life = 2, homing = { turn_rate = 60, strength = [0, 1, 0], seek_range = 50 } }
    keen = { speed = 10, life = 6, homing = { turn_rate = 180, seek_range = 50 } }
    killer = { damage = 1000 }
)";

Vec3 stride_of_missile(const Scenario& arena) {
    return arena.world().projectiles.courses.at(0).stride;
}

TEST(Homing, TheTurnInEachTickFollowsTheCurve) {
    Scenario arena{missiles};
    const EntityId player = arena.add_player({});
    arena.add_enemy("dummy", {1, 0, -25});
    arena.launch("lazy", {0, 5, 0}, {0, 5, 1}, player);
    arena.run(1);

    for (Ticks age = 1; age < 119; ++age) {
        const Vec3 before = stride_of_missile(arena);
        arena.run(1);
        const double strength = 1 - std::abs((age + 0.5) / 60 - 1);
        ASSERT_NEAR(degrees_between(before, stride_of_missile(arena)), strength, 1e-3) << age;
        ASSERT_NEAR(length(stride_of_missile(arena)) * 60, 5, 1e-3);
    }
}

TEST(Homing, OneFiredAwayFromARunnerTurnsRoundAndCatchesThem) {
    Scenario arena{missiles};
    const EntityId runner = arena.add_player({0, 0, -10});
    arena.controls(runner).move = {0.5F, 0, 0};
    arena.launch("keen", {0, 5, 2}, {1, 5, 3}, arena.add_enemy("dummy", {}));
    arena.run_until([&] { return arena.health(runner) < 100; }, 300);
    EXPECT_GT(arena.position(runner).x, 3);
}

TEST(Homing, WhenItsTargetDiesItTakesAnotherOrFliesStraight) {
    for (const bool another : {false, true}) {
        Scenario arena{missiles};
        const EntityId player = arena.add_player({});
        const EntityId first = arena.add_enemy("dummy", {15, 0, 0});
        const EntityId second = another ? arena.add_enemy("dummy", {-20, 0, 0}) : EntityId{};
        arena.launch("keen", {0, 1, 1}, {0, 1, 2}, player);
        arena.run(10);
        ASSERT_EQ(arena.world().projectiles.courses.at(0).target, first);

        arena.strike(first, "killer");
        arena.run(2);
        const Vec3 heading = stride_of_missile(arena);
        arena.run(60);
        EXPECT_EQ(stride_of_missile(arena) == heading, !another);
        if (another) arena.run_until([&] { return arena.health(second) < 100; }, 280);
    }
}

}  // namespace
}  // namespace sortie::testing
