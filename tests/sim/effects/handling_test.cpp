#include <gmock/gmock.h>

#include "tests/harness/scenario.hpp"

namespace sortie::testing {
namespace {

std::string with_gun(std::string_view keys) {
    return fmt::format(
        "agent.soldier.weapons = ['gun']\nprojectile.ray = {{ hitscan = true, damage = 10 }}\n"
        "weapon.gun = {{ projectile = 'ray', interval = 0.1, {} }}",
        keys);
}

TEST(Handling, DamageFallsOffWithDistanceAndIsCreditedToTheWeapon) {
    for (const auto& [away, harm] : {std::pair{5.0F, 10.0}, {15.4F, 6.0}, {28.0F, 2.0}}) {
        Scenario arena{with_gun("falloff = { from = 10, to = 20, least = 0.2 }")};
        const EntityId player = arena.add_player({});
        const EntityId enemy = arena.add_enemy("dummy", {0, 0, away});
        arena.aim(player, {0, 1, away});
        arena.controls(player).fire = true;
        arena.run(2);
        EXPECT_NEAR(100 - arena.health(enemy), harm, 0.1);
        EXPECT_EQ(name_of(arena.log().wound.at(0).source.means, arena.stage().content), "gun");
    }
}

TEST(Handling, RecoilClimbsToItsLimitAndRecoversOnceFiringStops) {
    Scenario arena{with_gun("recoil = { pitch = 2, most = 5, recovery = 10 }")};
    const EntityId player = arena.add_player({});
    arena.controls(player).fire = true;
    arena.run(30);
    std::vector<double> pitches;
    for (const Shot& shot : arena.log().shot)
        pitches.push_back(std::round(shot.aim.pitch.degrees()));
    EXPECT_THAT(pitches, ::testing::ElementsAre(0, 2, 4, 5, 5));
    arena.controls(player).fire = false;
    EXPECT_NEAR(
        arena.run_until([&] { return arena.world().handling.at(player).recoil_pitch == 0; }, 99),
        30, 1);
}

TEST(Handling, BloomLeavesTheFirstShotTrueAndWidensTheRest) {
    Scenario arena{with_gun("bloom = { per_shot = 2, most = 6 }")};
    const EntityId player = arena.add_player({});
    arena.controls(player).fire = true;
    arena.run(300);
    double widest = 0;
    for (const Shot& shot : arena.log().shot)
        widest = std::max(widest, math::degrees(math::acos(shot.aim.direction().z)));
    EXPECT_EQ(arena.log().shot[0].aim, Aim{});
    EXPECT_NEAR(widest, 5.5, 0.55);
}

TEST(Handling, AnOverheatedWeaponWaitsUntilItHasCooled) {
    Scenario arena{with_gun("heat = { per_shot = 0.1, cooling = 0.5, resumes_at = 0.5 }")};
    const EntityId player = arena.add_player({});
    arena.controls(player).fire = true;
    arena.run(100);
    EXPECT_EQ(arena.log().shot.size(), 10U);
    EXPECT_NEAR(arena.run_until([&] { return arena.log().shot.size() == 11; }, 99), 21, 1);
}

constexpr std::string_view grenades = R"(
    blast.bang = { damage = 10, core = 0.9, radius = 3 }
    [projectile]
    ball = { speed = 10, bounce = { times = 1, restitution = 1, friction = 0 }, life = 5, damage = 10 }
    sticky = { speed = 10, fuse = 2, blast = "bang" }
    grenade = { speed = 12, gravity = 20, radius = 0.1, bounce = {}, fuse = 4, blast = "bang" }
)";

Mesh corridor() {
    Mesh mesh = open_floor();
    for (const float x : {-6.0F, 5.0F}) add_block(mesh, {x, 0, -20}, {x + 1, 30, 20});
    return mesh;
}

TEST(Bouncing, OneComesOffAWallAndHitsAnAgentOrEndsOnTheNextWall) {
    Scenario arena{grenades, corridor()};
    const EntityId enemy = arena.add_enemy("dummy", {-3, 0, 0});
    arena.launch("ball", {0, 1, 0}, {1, 1, 0});
    arena.launch("ball", {0, 1, 5}, {1, 1, 5});
    arena.run(120);
    EXPECT_EQ(arena.health(enemy), 90);
    ASSERT_EQ(arena.log().impact.size(), 1U);
    EXPECT_NEAR(arena.log().impact[0].position.x, -5, 0.01);
    EXPECT_TRUE(arena.world().projectiles.bounces.empty());
}

TEST(Bouncing, AFuseKeepsItPastAgentsAndOnTheWallUntilItGoesOff) {
    Scenario arena{grenades, corridor()};
    const EntityId enemy = arena.add_enemy("dummy", {3, 0, 0});
    arena.launch("sticky", {0, 1, 0}, {1, 1, 0});
    EXPECT_EQ(arena.run_until([&] { return arena.health(enemy) < 100; }, 200), 120);
    EXPECT_LT(distance(arena.log().blast.at(0).position, {5, 1, 0}), 0.05);
}

TEST(Bouncing, NoGrenadeGoesThroughAWallOrTheFloorAndEachComesToRest) {
    Scenario arena{grenades, corridor()};
    Random random{1};
    for (int thrown = 0; thrown < 300; ++thrown) {
        const Vec3 from{random.between(-4.8F, 4.8F), random.between(0.2F, 2), 0};
        arena.launch("grenade", from,
                     from + Vec3{random.between(-1, 1), random.between(-1, 0.5F),
                                 random.between(-0.5F, 0.5F)});
    }
    arena.run(239);
    EXPECT_EQ(std::ranges::count(arena.world().projectiles.bounces, true, &BounceState::resting),
              300);
    arena.run(1);
    ASSERT_EQ(arena.log().blast.size(), 300U);
    for (const Blast& blast : arena.log().blast)
        EXPECT_TRUE(std::abs(blast.position.x) < 5 && blast.position.y > 0 &&
                    blast.position.y < 0.3);
}

}  // namespace
}  // namespace sortie::testing
