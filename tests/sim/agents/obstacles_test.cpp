#include "scenes.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view limits = R"(
    [agent.soldier]
    body = { radius = 0.4, height = 1.8, jump_height = 0 }
    [agent.soldier.climb]
    min_height = 0.8
    max_height = 2
    min_slope = 65
    max_slope = 100
    facing_angle = 30
    reach = 0.5
    speed = 3
)";

/// Whether a jump from `x`, looking along `yaw`, ends on top of the obstacle.
bool climbs(const Mesh& mesh, float height, float yaw = 90, float x = 1.3F) {
    Scenario arena{limits, mesh};
    const EntityId player = arena.add_player({x, 0, 0});
    arena.controls(player) = {.yaw = yaw, .jump = true};
    arena.run(1);
    arena.controls(player).jump = false;
    arena.run(120);
    const bool started = cues_of(arena, CueKind::climb_started) == 1;
    EXPECT_NEAR(arena.position(player).y, started ? height : 0, 0.01);
    return started;
}

/// 1.5 m high, with a face that is at x = 2 at half that height.
Mesh floor_with_slope(double degrees) {
    const math::SinCos slope = math::sin_cos(math::radians(degrees));
    const auto run = static_cast<float>(0.75 * slope.cos / slope.sin);
    Mesh mesh = open_floor();
    add_floor(mesh, {2 - run, 0, -5}, {2 + run, 1.5F, 5});
    add_floor(mesh, {2 + run, 1.5F, -5}, {12, 1.5F, 5});
    return mesh;
}

TEST(ObstacleClimb, TheHeightMustBeInRange) {
    EXPECT_FALSE(climbs(floor_with_ledge(0.78F), 0.78F));
    EXPECT_TRUE(climbs(floor_with_ledge(0.82F), 0.82F));
    EXPECT_TRUE(climbs(floor_with_ledge(1.98F), 1.98F));
    EXPECT_FALSE(climbs(floor_with_ledge(2.02F), 2.02F));
}

TEST(ObstacleClimb, TheSlopeMustBeBetweenTwoAngles) {
    EXPECT_FALSE(climbs(floor_with_slope(64), 1.5F));
    EXPECT_TRUE(climbs(floor_with_slope(66), 1.5F));
    EXPECT_TRUE(climbs(floor_with_slope(99), 1.5F));
    EXPECT_FALSE(climbs(floor_with_slope(101), 1.5F));
}

TEST(ObstacleClimb, TheAgentMustFaceItWithinAnAngle) {
    const Mesh mesh = floor_with_ledge(1.5F);
    EXPECT_FALSE(climbs(mesh, 1.5F, 90 - 31));
    EXPECT_TRUE(climbs(mesh, 1.5F, 90 - 29));
    EXPECT_TRUE(climbs(mesh, 1.5F, 90 + 29));
    EXPECT_FALSE(climbs(mesh, 1.5F, 90 + 31));
}

TEST(ObstacleClimb, ItMustBeInReach) {
    const Mesh mesh = floor_with_ledge(1.5F);
    EXPECT_TRUE(climbs(mesh, 1.5F, 90, 2 - 0.4F - 0.48F));
    EXPECT_FALSE(climbs(mesh, 1.5F, 90, 2 - 0.4F - 0.52F));
}

TEST(ObstacleClimb, ThereIsNoClimbIntoACeilingOverEitherEnd) {
    for (const auto& [from_x, to_x] : {std::pair{2.2F, 12.0F}, {-5.0F, 1.7F}}) {
        for (const auto& [headroom, fits] : {std::pair{1.85F, true}, {1.7F, false}}) {
            Mesh mesh = floor_with_ledge(1.5F);
            add_floor(mesh, {from_x, 1.5F + headroom, -5}, {to_x, 1.5F + headroom, 5});
            EXPECT_EQ(climbs(mesh, 1.5F), fits) << from_x << ' ' << headroom;
        }
    }
}

TEST(ObstacleClimb, AFenceIsClimbedOntoItsEdge) {
    Mesh mesh = open_floor();
    add_block(mesh, {2, 0, -5}, {2.1F, 1.2F, 5});
    EXPECT_TRUE(climbs(mesh, 1.2F));
}

TEST(ObstacleClimb, ItCancelsVelocityAndNothingBlocksOrSteersItUntilItEnds) {
    Scenario arena{limits, floor_with_ledge(1.5F)};
    const EntityId player = arena.add_player({-2, 0, 0});
    arena.add_player({2.45F, 1.5F, 0.3F});
    arena.controls(player) = {.move = east, .yaw = 90};
    arena.run_until([&] { return arena.world().traversals.at(player).climbable; }, 120);
    ASSERT_GT(arena.body(player).velocity.x, 4);

    arena.controls(player) = {.move = {0, 0, 1}, .yaw = 90, .jump = true};
    arena.run(1);
    const Glide way = arena.world().traversals.at(player).glide;
    const Ticks ticks = arena.run_until(
        [&] {
            EXPECT_EQ(arena.body(player).velocity, Vec3{});
            return traversal_of(arena, player) == TraversalKind::none;
        },
        120);
    EXPECT_NEAR(ticks, (distance(way.from, way.corner) + distance(way.corner, way.to)) * 20, 1);
    EXPECT_LT(distance(arena.position(player), {2.45F, 1.5F, 0}), 0.01);
}

TEST(ObstacleClimb, ACueMarksEachChangeInWhetherItIsPossible) {
    Scenario arena{limits, floor_with_ledge(1.5F)};
    const EntityId player = arena.add_player({-2, 0, 0});
    arena.controls(player) = {.move = east, .yaw = 90};
    arena.run(120);
    EXPECT_EQ(cues_of(arena, CueKind::climb_possible), 1);
    EXPECT_EQ(cues_of(arena, CueKind::climb_impossible), 0);

    arena.controls(player).yaw = 0;
    arena.run(60);
    EXPECT_EQ(cues_of(arena, CueKind::climb_possible), 1);
    EXPECT_EQ(cues_of(arena, CueKind::climb_impossible), 1);
    EXPECT_EQ(cues_of(arena, CueKind::climb_started), 0);
}

}  // namespace
}  // namespace sortie::testing
