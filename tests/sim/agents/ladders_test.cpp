#include "scenes.hpp"

namespace sortie::testing {
namespace {

void run_until_it_is(Scenario& arena, EntityId id, TraversalKind kind) {
    arena.run_until([&] { return traversal_of(arena, id) == kind; }, 600);
}

/// Pushes on until it has mounted a ladder and left it, and gives where it left.
Vec3 cross_ladder(Scenario& arena, EntityId player, Vec3 move) {
    arena.controls(player) = {.move = move};
    run_until_it_is(arena, player, TraversalKind::ladder);
    run_until_it_is(arena, player, TraversalKind::none);
    const Vec3 left_at = arena.position(player);
    arena.controls(player) = {};
    arena.run(40);
    return left_at;
}

TEST(Ladder, ItsPointsFollowFromItsYawAndHeight) {
    for (const auto& [yaw, height] : {std::pair{0.0F, 2.5F}, {37.0F, 4.0F}, {-120.0F, 9.0F}}) {
        const Vec3 foot{3, 0, -4};
        const Vec3 facing = Aim{Angle::of(yaw), {}}.direction();
        Scenario arena{"agent.soldier.body.radius = 0.4",
                       floor_with_tower(foot, facing, height),
                       {ladder_on_tower(foot, facing, height)}};
        const EntityId player = arena.add_player(foot + facing * 3);

        EXPECT_LT(distance(cross_ladder(arena, player, -facing), foot + up(height) - facing * 0.6F),
                  0.01);
        EXPECT_TRUE(arena.body(player).grounded);
        EXPECT_LT(distance(cross_ladder(arena, player, facing), foot + facing * 0.55F), 0.06);
        EXPECT_NEAR(arena.position(player).y, 0, 1e-3);
        EXPECT_EQ(cues_of(arena, CueKind::ladder_mounted), 2);
        EXPECT_EQ(cues_of(arena, CueKind::ladder_left), 2);
    }
}

TEST(Ladder, TheTopDismountIsTheHigherOfItsTopAndTheSurfaceBehindPlusHalfACapsule) {
    for (const auto& [ladder, higher] : {std::pair{4.0F, 5.0F}, {6.0F, 6.0F}}) {
        Scenario arena{
            "agent.soldier.body.height = 1.8", floor_with_ledge(5), {ladder_marker(ladder)}};
        const EntityId player = arena.add_player({});
        const BodyDef body = arena.stage().content.agent[arena.stage().content.match.player].body;
        EXPECT_NEAR(body.at(cross_ladder(arena, player, east)).centre().y, higher + 0.9, 1e-3);
        EXPECT_NEAR(arena.position(player).y, 5, 1e-3);

        cross_ladder(arena, player, -east);
        EXPECT_NEAR(arena.position(player).y, 0, 1e-3);
    }
}

TEST(Ladder, ItIsCaughtInMidFallAndClimbedAtItsSpeed) {
    Scenario arena{
        "agent.soldier.climb.ladder_speed = 2", floor_with_ledge(12), {ladder_marker(12)}};
    const EntityId player = arena.add_player({1.5F, 11, 0.3F});
    arena.run(40);
    ASSERT_LT(arena.body(player).velocity.y, -10);
    const float caught_at = arena.position(player).y;
    arena.controls(player).move = east;
    arena.run(1);
    arena.controls(player).move = {};
    arena.run(60);
    EXPECT_LT(distance(arena.position(player), {1.45F, caught_at, 0}), 1e-3);

    arena.controls(player).move = east;
    arena.run(60);
    EXPECT_NEAR(arena.position(player).y, caught_at + 2, 0.01);
}

TEST(Ladder, WalkingPastOrBesideItMountsNothing) {
    Scenario arena{"", floor_with_ledge(5), {ladder_marker(5)}};
    arena.controls(arena.add_player({1.55F, 0, -2})).move = {0.5F, 0, 1};
    arena.controls(arena.add_player({0, 0, -3})).move = east;
    arena.run(90);
    EXPECT_EQ(cues_of(arena, CueKind::ladder_mounted), 0);
}

TEST(Ladder, AJumpLeavesItUnlessItIsTheJumpThatMounted) {
    Scenario arena{"", floor_with_ledge(9), {ladder_marker(9)}};
    const EntityId player = arena.add_player({3.5F, 9, 0});
    arena.controls(player) = {.move = -east, .jump = true};
    arena.run(90);
    ASSERT_EQ(traversal_of(arena, player), TraversalKind::ladder);

    arena.controls(player) = {};
    arena.run(1);
    arena.controls(player).jump = true;
    arena.run(1);
    EXPECT_EQ(traversal_of(arena, player), TraversalKind::none);
    EXPECT_LT(arena.body(player).velocity.x, -2);
}

TEST(Ladder, ACeilingStopsTheClimb) {
    Mesh mesh = floor_with_ledge(6);
    add_floor(mesh, {-2, 4, -2}, {2, 4, 2});
    Scenario arena{"agent.soldier.body.height = 1.8", mesh, {ladder_marker(6)}};
    const EntityId player = arena.add_player({});
    arena.controls(player).move = east;
    arena.run(240);
    EXPECT_NEAR(arena.position(player).y, 4 - 1.8, 0.06);
}

TEST(Ladder, OneWhoMayNotClimbDropsOff) {
    const auto stage = stage_of("", floor_with_ledge(5), {ladder_marker(5)});
    Body body{.position = {1.45F, 2, 0}};
    Traversal traversal;
    const auto carried = [&](bool may_climb) {
        return traverse(body, traversal, {.move = east, .may_climb = may_climb}, {}, {},
                        stage->terrain(), stage->content.match);
    };
    EXPECT_FALSE(carried(false));
    EXPECT_TRUE(carried(true));
    EXPECT_FALSE(carried(false));
    EXPECT_EQ(traversal.kind, TraversalKind::none);
}

TEST(Ladder, AmongThousandsOnlyTheNearOnesAreLookedAt) {
    std::vector<Marker> markers;
    for (int x = 0; x < 8; ++x) {
        for (int z = -500; z < 500; ++z) {
            const Vec3 foot{static_cast<float>(x * 5), 0, static_cast<float>(z * 3)};
            markers.push_back({.kind = "ladder", .position = foot});
        }
    }
    const std::vector<Ladder> ladders = ladders_of(markers, Collision{open_floor()});
    const Vec3 centre{15.5F, 0, 7};
    const auto is_near = [&](const Ladder& ladder) { return distance(ladder.foot, centre) < 5; };
    int visited = 0;
    int near = 0;
    for_each_ladder_near(ladders, centre, 3, [&](std::size_t index) {
        ++visited;
        near += is_near(ladders[index]) ? 1 : 0;
    });
    EXPECT_EQ(near, std::ranges::count_if(ladders, is_near));
    EXPECT_LT(visited, 20);
}

}  // namespace
}  // namespace sortie::testing
