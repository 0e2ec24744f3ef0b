#include <gtest/gtest.h>

#include "tests/harness/scenario.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view ammunition = R"(
    [projectile]
    bullet = { speed = 60, life = 1, damage = 10 }
    slug = { speed = 2000, life = 1 }
    ball = { speed = 60, life = 1, radius = 0.5 }
    stone = { speed = 10, life = 5, gravity = 10 }
)";

Mesh floor_with_sheet() {
    Mesh mesh = open_floor();
    add_quad(mesh, {10, 0, -30}, {10, 30, -30}, {10, 30, 30}, {10, 0, 30});
    return mesh;
}

TEST(Projectiles, TenThousandFastShotsNeverPassAWallWithNoThickness) {
    Scenario arena{ammunition, floor_with_sheet()};
    Random random{1};
    for (int i = 0; i < 10'000; ++i) {
        const Vec3 from{random.between(-20, 9), random.between(1, 20), random.between(-20, 20)};
        const Vec3 to{10, random.between(1, 20), random.between(-20, 20)};
        // Some from a whole number of strides away, so that a sweep ends on the wall itself.
        const Vec3 square_on{std::floor(from.x), to.y, to.z};
        arena.launch(i % 2 == 0 ? "slug" : "bullet", i % 4 == 1 ? square_on : from, to);
    }
    arena.run(60);
    ASSERT_EQ(arena.log().impact.size(), 10'000U);
    for (const Impact& impact : arena.log().impact) ASSERT_NEAR(impact.position.x, 10, 1e-3);
}

TEST(Projectiles, ABallisticOneLandsWhereItsFormulaSays) {
    Scenario arena{ammunition};
    // It falls 5 m in a second at 10 m/s², and goes 10 m in that time.
    arena.launch("stone", {0, 5, 0}, {1, 5, 0});
    EXPECT_NEAR(arena.run_until([&] { return !arena.log().impact.empty(); }, 100), 60, 1);
    EXPECT_NEAR(arena.log().impact.at(0).position.x, 10, 0.01);
}

TEST(Projectiles, OneWithARadiusHitsWhatARayPasses) {
    Scenario arena{ammunition};
    const EntityId dummy = arena.add_enemy("dummy", {10, 0, 0});
    arena.launch("bullet", {0, 1.2F, 0.8F}, {10, 1.2F, 0.8F});
    arena.launch("ball", {0, 1.2F, 0.8F}, {10, 1.2F, 0.8F});
    arena.run(60);
    ASSERT_EQ(arena.log().hit.size(), 1U);
    EXPECT_EQ(arena.log().hit[0].projectile, 1U);
    EXPECT_EQ(arena.log().hit[0].target, dummy);
    EXPECT_EQ(arena.log().expiry, std::vector{0U});
}

TEST(Projectiles, OneThatStartsInsideABodyHitsItAtOnceUnlessThatIsItsOwner) {
    Scenario arena{ammunition};
    const EntityId dummy = arena.add_enemy("dummy", {});
    arena.launch("bullet", {0, 1, 0}, {1, 1, 0}, dummy);
    arena.run(1);
    EXPECT_EQ(arena.health(dummy), 100);
    arena.launch("bullet", {0, 1, 0}, {1, 1, 0});
    arena.run(1);
    EXPECT_EQ(arena.health(dummy), 90);
}

TEST(Projectiles, AFullPoolRefusesTheNewShotAndCountsIt) {
    Scenario arena{R"(
        match.max_projectiles = 5
        agent.soldier.weapons = ["shotgun"]
        weapon.shotgun = { projectile = "pellet", pellets = 8, interval = 10 }
        projectile.pellet = {}
    )"};
    arena.controls(arena.add_player({})).fire = true;
    arena.run(2);
    EXPECT_EQ(arena.world().projectiles.live.size(), 5U);
    EXPECT_EQ(arena.world().projectiles.refused, 3);
    EXPECT_EQ(arena.log().launch.back().launch.pellet, 4);
}

TEST(Projectiles, AReusedSlotCarriesNothingOver) {
    Scenario arena{ammunition, floor_with_sheet()};
    // The first is known to be clear for all its life; the second must not inherit that.
    arena.launch("bullet", {0, 5, 0}, {-1, 5, 0});
    arena.run(60);
    ASSERT_EQ(arena.log().expiry.size(), 1U);
    arena.launch("ball", {8, 5, 0}, {9, 5, 0});
    arena.run(2);
    ASSERT_EQ(arena.log().impact.size(), 1U);
    EXPECT_EQ(arena.log().impact[0].projectile, 1U);
    EXPECT_NEAR(arena.log().impact[0].position.x, 9.5, 0.01);
}

TEST(Weapons, PelletsFillTheirConeAndSwitchingIsNoWayToFireFaster) {
    Scenario arena{R"(
        agent.soldier.weapons = ["shotgun", "pistol"]
        weapon.shotgun = { projectile = "pellet", pellets = 64, spread = 10, interval = 1 }
        weapon.pistol = { projectile = "pellet", draw_time = 0.25 }
        projectile.pellet = {}
    )"};
    const EntityId player = arena.add_player({});
    arena.controls(player).fire = true;
    arena.run(1);
    double widest = 0;
    for (const Projectile& pellet : arena.log().launch) {
        widest = std::max(widest, math::degrees(math::acos(pellet.launch.aim.direction().z)));
    }
    EXPECT_LE(widest, 10.01);
    EXPECT_GT(widest, 9);

    arena.controls(player).weapon = 1;
    EXPECT_EQ(arena.run_until([&] { return arena.log().launch.size() > 64; }, 100), 60);
}

TEST(LagCompensation, AShotMeetsAnAgentWhereItWasSeenButNoFurtherBackThanTheLimit) {
    const auto hits_when_seen = [](Ticks ago) {
        Scenario arena{R"(
            match = { max_rewind = 0.5, friendly_fire = 1 }
            agent.soldier.weapons = ["gun"]
            weapon.gun.projectile = "slug"
            projectile.slug.speed = 2000
        )"};
        const EntityId shooter = arena.add_player({});
        const EntityId runner = arena.add_player({10, 0, -5});
        arena.controls(runner).move = {0, 0, 1};
        arena.run(60 - ago);
        arena.aim(shooter, arena.position(runner) + up(1));
        arena.run(ago - 1);
        Input input = to_input(arena.controls(shooter));
        input.fire = true;
        input.view_tick = 60 - ago;
        arena.command({CommandKind::input, 0, input});
        arena.run(2);
        return arena.log().hit.size();
    };
    EXPECT_EQ(hits_when_seen(20), 1U);
    EXPECT_EQ(hits_when_seen(30), 1U);
    EXPECT_EQ(hits_when_seen(40), 0U);
}

}  // namespace
}  // namespace sortie::testing
