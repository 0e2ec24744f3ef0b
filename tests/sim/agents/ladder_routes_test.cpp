#include <fmt/core.h>

#include "scenes.hpp"
#include "shared/nav/reach.hpp"
#include "shared/nav/scatter.hpp"
#include "tools/bots/walker.hpp"

namespace sortie::testing {
namespace {

constexpr Vec3 roof{9, 5, 3};
constexpr Vec3 yard{-10, 0, -8};

TEST(LadderRoutes, AnNpcGoesUpOrDownToItsTarget) {
    for (const auto& [from, to] : {std::pair{yard, roof}, {roof, yard}}) {
        for (const float ladder_height : {4.0F, 5.0F, 6.0F}) {
            Scenario arena{hunters, floor_with_ledge(5), {ladder_marker(ladder_height)}};
            const EntityId player = arena.add_player(to);
            const EntityId npc = arena.add_enemy("hunter", from);
            hunt(arena, npc, player, 600, [] {});
            EXPECT_EQ(cues_of(arena, CueKind::ladder_mounted), 1);
            EXPECT_NE(arena.world().footings.at(npc).polygon, 0U);
        }
    }
}

TEST(LadderRoutes, ACrowdGoesUpOneLadderAndDownAnother) {
    Mesh mesh = open_floor();
    add_block(mesh, {2, 0, -31}, {12, 5, 31});
    Scenario arena{
        hunters,
        mesh,
        {ladder_marker(5), {.kind = "ladder", .position = {12, 0, 8}, .yaw = 90, .height = 5}}};
    arena.add_player({25, 0, 0});
    for (int i = 0; i < 12; ++i) {
        arena.add_enemy("hunter", {-3, 0, static_cast<float>(i - 6)});
    }
    const auto is_across = [](const Body& body) { return body.position.x > 14; };
    arena.run_until([&] { return std::ranges::all_of(arena.world().bodies.rows(), is_across); },
                    900);
    EXPECT_EQ(cues_of(arena, CueKind::ladder_mounted), 24);
}

TEST(LadderRoutes, AnNpcThatCannotClimbKnowsItsRouteIsPartial) {
    Scenario arena{fmt::format("{}agent.hunter.climb.ladders = false", hunters),
                   floor_with_ledge(5),
                   {ladder_marker(5)}};
    const EntityId npc = arena.add_enemy("hunter", yard);
    arena.add_player(roof);
    arena.run(30);
    EXPECT_TRUE(arena.world().routes.at(npc).corridor.partial);
}

TEST(LadderRoutes, AnNpcComesDownFromABlockedLadderAndWalksRound) {
    Mesh mesh = floor_with_ledge(5);
    add_floor(mesh, {0.9F, 4, -1}, {2, 4, 1});
    add_floor(mesh, {12, 5, -3}, {24, 0, 3});
    Scenario arena{hunters, mesh, {ladder_marker(5)}};
    const EntityId player = arena.add_player({6, 5, 0});
    const EntityId npc = arena.add_enemy("hunter", {-1, 0, 0});
    hunt(arena, npc, player, 900, [] {});
    EXPECT_EQ(cues_of(arena, CueKind::ladder_mounted), 1);
}

TEST(LadderRoutes, AutoplayClimbsToo) {
    Scenario arena{"agent.soldier = { senses.hunts = true, brain.fighting_distance = 1 }",
                   floor_with_ledge(5),
                   {ladder_marker(5)}};
    const EntityId player = arena.add_player(yard);
    const EntityId dummy = arena.add_enemy("dummy", roof);
    arena.command({CommandKind::autoplay, 0});
    arena.run(1);
    hunt(arena, player, dummy, 600, [] {});
}

TEST(LadderRoutes, NpcsReachTheTopOfATowerOfAnyBearingSizeAndPlace) {
    Random random{3};
    for (int trial = 0; trial < 12; ++trial) {
        const Vec3 foot{random.between(-15, 15), 0, random.between(-15, 15)};
        const Vec3 facing = random_heading(random);
        const float height = random.between(2.5F, 8);
        const Vec3 top = foot + up(height) - facing * 4;
        const bool upwards = trial % 2 == 0;
        const Vec3 below = foot + random_heading(random) * 12;
        Scenario arena{hunters,
                       floor_with_tower(foot, facing, height),
                       {ladder_on_tower(foot, facing, height)}};
        const EntityId player = arena.add_player(upwards ? top : below);
        const EntityId npc = arena.add_enemy("hunter", upwards ? below : top);
        hunt(arena, npc, player, 700, [] {});
        EXPECT_EQ(cues_of(arena, CueKind::ladder_mounted), 1) << trial;
    }
}

TEST(LadderRoutes, ABotsWalkerGoesUpAndDown) {
    Scenario arena{"", floor_with_ledge(5), {ladder_marker(6)}};
    const EntityId player = arena.add_player(yard);
    NavQuery nav{arena.stage().nav};
    Walker walker;
    for (const Vec3 goal : {roof, yard}) {
        arena.run_until(
            [&] {
                arena.controls(player).move = walker.heading(nav, arena.position(player), goal);
                return distance(arena.position(player), goal) < 1;
            },
            600);
    }
    EXPECT_EQ(cues_of(arena, CueKind::ladder_mounted), 2);
}

TEST(LadderRoutes, AFloorThatOnlyALadderReachesIsConnected) {
    std::vector<Marker> markers{{.kind = "player_spawn", .position = yard},
                                {.kind = "enemy_spawn", .position = roof}};
    const auto without = stage_of("", floor_with_ledge(5), markers);
    EXPECT_EQ(unreachable_markers(markers, without->nav).size(), 1U);
    EXPECT_EQ(NavQuery{without->nav}.find_path(yard, roof).status, PathStatus::partial);

    markers.push_back(ladder_marker(5));
    const NavMesh mesh{decode_level(stage_of("", floor_with_ledge(5), markers)->level.bytes)};
    EXPECT_TRUE(unreachable_markers(markers, mesh).empty());
    EXPECT_EQ(mesh.open_islands(), without->nav.open_islands() - 1);
    const Path path = NavQuery{mesh}.find_path(yard, roof);
    EXPECT_EQ(path.status, PathStatus::complete);
    EXPECT_NEAR(path.length(), distance(yard, {2, 0, 0}) + 5 + distance({2, 5, 0}, roof), 1.5);
}

}  // namespace
}  // namespace sortie::testing
