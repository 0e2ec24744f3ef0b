#include <gtest/gtest.h>

#include "tests/harness/scenario.hpp"

namespace sortie::testing {
namespace {

constexpr Vec3 east{1, 0, 0};

Mesh floor_with_block(Vec3 min, Vec3 max) {
    Mesh mesh = open_floor();
    add_block(mesh, min, max);
    return mesh;
}

TEST(Movement, APlayerAndAnNpcOfOneKindWalkAndShootAlike) {
    Scenario arena{R"(
        [agent.soldier]
        weapons = ["gun"]
        body.speed = 4
        senses.sight_range = 100
        brain = { reaction = 0, fighting_distance = 1 }
        [weapon.gun]
        projectile = "blank"
        interval = 0.25
        range = 100
        [projectile.blank]
        damage = 0
    )"};
    const EntityId player = arena.add_player({-25, 0, 0});
    const EntityId npc = arena.add_enemy("soldier", {25, 0, 0});
    arena.controls(player) = {.move = east, .fire = true};
    arena.run(60);
    const std::size_t earlier = arena.log().launch.size();
    const Vec3 player_from = arena.position(player);
    const Vec3 npc_from = arena.position(npc);

    arena.run(120);
    EXPECT_NEAR(distance(player_from, arena.position(player)), 8, 0.01);
    EXPECT_NEAR(distance(npc_from, arena.position(npc)), 8, 0.01);
    const auto shots_by = [&](EntityId id) {
        return std::ranges::count_if(
            std::span{arena.log().launch}.subspan(earlier),
            [&](const Projectile& p) { return p.launch.owner.entity == id; });
    };
    EXPECT_EQ(shots_by(player), 8);
    EXPECT_EQ(shots_by(npc), 8);
}

TEST(Movement, AJumpPeaksAtItsStatedHeightAndLands) {
    Scenario arena{"agent.soldier.body.jump_height = 1.5"};
    const EntityId player = arena.add_player({});
    arena.controls(player).jump = true;
    arena.run(1);
    arena.controls(player).jump = false;

    float peak = 0;
    arena.run_until(
        [&] {
            peak = std::max(peak, arena.position(player).y);
            return arena.body(player).grounded;
        },
        120);
    EXPECT_NEAR(peak, 1.5, 0.01);
    EXPECT_NEAR(arena.position(player).y, 0, 1e-3);
}

TEST(Movement, ItSlidesAlongAWall) {
    Scenario arena{"agent.soldier.body.radius = 0.4", floor_with_block({2, 0, -20}, {3, 3, 20})};
    const EntityId player = arena.add_player({});
    arena.controls(player).move = {1, 0, 1};
    arena.run(180);
    EXPECT_NEAR(arena.position(player).x, 1.6, 0.02);
    EXPECT_GT(arena.position(player).z, 9);
}

TEST(Movement, ItTakesAStepThatIsLowEnoughAndNoOther) {
    for (const auto& [height, climbs] : {std::pair{0.5F, true}, {0.7F, false}}) {
        Scenario arena{"agent.soldier.body.step_height = 0.55",
                       floor_with_block({2, 0, -20}, {20, height, 20})};
        const EntityId player = arena.add_player({});
        arena.controls(player).move = east;
        arena.run(90);
        EXPECT_NEAR(arena.position(player).y, climbs ? height : 0, 0.01) << height;
        EXPECT_EQ(arena.position(player).x > 3, climbs) << height;
    }
}

TEST(Movement, ItWalksUpASlopeThatIsGentleEnoughAndNoOther) {
    for (const auto& [rise, climbs] : {std::pair{9.0F, true}, {14.0F, false}}) {
        Mesh mesh = open_floor();
        add_floor(mesh, {2, 0, -10}, {12, rise, 10});
        Scenario arena{"agent.soldier.body.max_slope = 48", mesh};
        const EntityId player = arena.add_player({});
        arena.controls(player).move = east;
        arena.run(120);
        EXPECT_EQ(arena.position(player).y > 1, climbs) << rise;
    }
}

TEST(Movement, TheInnerEdgesOfAFlatFloorCauseNoBump) {
    Mesh tiles;
    for (int x = -2; x < 20; ++x) {
        for (int z = -2; z < 20; ++z) {
            const Vec3 corner{static_cast<float>(x), 0, static_cast<float>(z)};
            add_floor(tiles, corner, corner + Vec3{1, 0, 1});
        }
    }
    Scenario arena{"agent.soldier.body.speed = 5", tiles};
    const EntityId player = arena.add_player({});
    // Along the triangles' shared diagonals, where a ray is likeliest to slip through.
    arena.controls(player).move = {1, 0, 1};
    arena.run(20);
    for (int tick = 0; tick < 200; ++tick) {
        arena.run(1);
        ASSERT_EQ(arena.position(player).y, 0);
        ASSERT_TRUE(arena.body(player).grounded);
        ASSERT_NEAR(length(arena.body(player).velocity), 5, 0.01);
    }
}

TEST(Movement, TheFastestBodyDoesNotTunnelThroughAWallWithNoThickness) {
    Mesh mesh = open_floor();
    add_quad(mesh, {10, 0, -30}, {10, 9, -30}, {10, 9, 30}, {10, 0, 30});
    Scenario arena{
        "agent.soldier.body = { speed = 60, acceleration = 10000, air_acceleration = 10000 }",
        mesh};
    for (int lane = 0; lane < 8; ++lane) {
        const auto offset = static_cast<float>(lane);
        const EntityId player = arena.add_player({offset / 8, 0, 3 * offset - 12});
        arena.controls(player) = {.move = east, .jump = lane % 2 == 0};
    }
    arena.run(120);
    ASSERT_EQ(arena.world().bodies.size(), 8U);
    for (const Body& body : arena.world().bodies.rows()) EXPECT_NEAR(body.position.x, 9.6, 0.02);
}

TEST(Movement, ItDoesNotStickInASharpCorner) {
    Mesh mesh = open_floor();
    add_quad(mesh, {0, 0, -2}, {0, 3, -2}, {10, 3, 0}, {10, 0, 0});
    add_quad(mesh, {0, 0, 2}, {10, 0, 0}, {10, 3, 0}, {0, 3, 2});
    Scenario arena{"", mesh};
    const EntityId player = arena.add_player({0, 0, 0.3F});
    arena.controls(player) = {.move = east, .jump = true};
    arena.run(240);
    EXPECT_NEAR(arena.position(player).x, 7.96, 0.15);

    arena.controls(player) = {.move = -east};
    arena.run(120);
    EXPECT_LT(arena.position(player).x, 0);
}

TEST(Movement, AnotherAgentBlocksTheWay) {
    Scenario arena;
    const EntityId player = arena.add_player({});
    const EntityId dummy = arena.add_enemy("dummy", {3, 0, 0});
    arena.controls(player).move = east;
    arena.run(120);
    EXPECT_NEAR(arena.position(player).x, 3 - 0.8, 0.01);
    EXPECT_NEAR(arena.position(dummy).x, 3, 0.01);
}

TEST(Movement, WhoeverLeavesTheLevelDies) {
    Scenario arena;
    const EntityId player = arena.add_player({28, 0, 0});
    arena.controls(player).move = east;
    arena.run_until([&] { return !arena.alive(player); }, 120);
    EXPECT_EQ(arena.log().death.at(0).cause, DamageType::out_of_bounds);
}

}  // namespace
}  // namespace sortie::testing
