#include <gtest/gtest.h>

#include "tests/harness/scenario.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view enemy_pack = R"(
    match.path_searches_per_tick = 8
    agent.soldier.health.points = 1000
    agent.hunter = { senses.hunts = true, brain.fighting_distance = 12 }
    agent.guard = { weapons = ["gun"], senses.sight_range = 20, brain.reaction = 0.5 }
    weapon.gun = { projectile = "bolt", interval = 0.5 }
    projectile.bolt = { speed = 30, damage = 10 }
)";

/// A wall along x = 0, with a door 3 m wide in its middle.
Mesh two_rooms() {
    Mesh mesh = open_floor();
    add_block(mesh, {-0.5F, 0, -30}, {0.5F, 4, -1.5F});
    add_block(mesh, {-0.5F, 0, 1.5F}, {0.5F, 4, 30});
    return mesh;
}

std::vector<EntityId> add_crowd(Scenario& arena, int count, Vec3 corner) {
    std::vector<EntityId> crowd;
    for (int i = 0; i < count; ++i) {
        const int row = i / 20;
        const Vec3 place{static_cast<float>(i % 20), 0, static_cast<float>(row)};
        crowd.push_back(arena.add_enemy("hunter", corner + place));
    }
    return crowd;
}

TEST(Enemies, AGuardShootsAPlayerItSeesAfterItsReactionTime) {
    Scenario arena{enemy_pack};
    const EntityId player = arena.add_player({});
    arena.add_enemy("guard", {10, 0, 0});
    const Ticks first_shot = arena.run_until([&] { return !arena.log().launch.empty(); }, 60);
    EXPECT_GE(first_shot, 30);
    EXPECT_LE(first_shot, 30 + 6);  // It looks every six ticks.
    arena.run(25);
    EXPECT_EQ(arena.health(player), 990);
}

TEST(Enemies, AGuardSeesNoOneBehindAWallOrBeyondItsRange) {
    Scenario arena{enemy_pack, two_rooms()};
    arena.add_player({-5, 0, 10});
    const EntityId walled_off = arena.add_enemy("guard", {5, 0, 10});
    const EntityId far_off = arena.add_enemy("guard", {-5, 0, -11});
    arena.run(120);
    EXPECT_FALSE(arena.world().awareness.at(walled_off).target);
    EXPECT_FALSE(arena.world().awareness.at(far_off).target);
    EXPECT_TRUE(arena.log().launch.empty());
}

TEST(Enemies, AGuardLeadsATargetThatWalksStraight) {
    Scenario arena{enemy_pack};
    const EntityId player = arena.add_player({0, 0, -12});
    arena.add_enemy("guard", {12, 0, 0});
    arena.controls(player).move = {0, 0, 1};
    arena.run(300);
    EXPECT_GE(arena.log().hit.size(), 8U);
    EXPECT_EQ(arena.log().hit.size() + arena.world().projectiles.live.size(),
              arena.log().launch.size());
}

TEST(Crowds, AHundredAgentsPassADoorwayAndKeepApart) {
    Scenario arena{enemy_pack, two_rooms()};
    arena.add_player({27, 0, 25});
    const std::vector<EntityId> crowd = add_crowd(arena, 100, {-25, 0, 10});
    arena.run_until(
        [&] {
            return std::ranges::all_of(crowd,
                                       [&](EntityId id) { return arena.position(id).x > 1; });
        },
        60 * 30);

    arena.run(300);
    int overlapping = 0;
    for (const EntityId a : crowd) {
        for (const EntityId b : crowd) {
            overlapping += a < b && distance(arena.position(a), arena.position(b)) < 0.4F ? 1 : 0;
        }
    }
    EXPECT_EQ(overlapping, 0);
}

TEST(Crowds, ChasingAnUnreachableGoalIsKnownToBePartialAndRationed) {
    Mesh mesh = open_floor();
    add_block(mesh, {-0.5F, 0, -30}, {0.5F, 4, 30});
    Scenario arena{enemy_pack, mesh};
    arena.add_player({10, 0, 0});
    const std::vector<EntityId> crowd = add_crowd(arena, 500, {-25, 0, -12});
    arena.run(80);
    EXPECT_LE(arena.world().rotas.path_searches.served, 80 * 8);
    for (const EntityId id : crowd) {
        ASSERT_TRUE(arena.world().routes.at(id).corridor.partial);
        ASSERT_LT(arena.position(id).x, 0);
    }
}

TEST(PlacedEnemies, ANumberedCopyHasItsOriginalsDefinitionUnlessThePackHasThatName) {
    std::vector<Marker> markers;
    for (const char* name : {"mk_2", "mk_3", "mk7", "mk_2_001"})
        markers.push_back({.kind = "enemy", .definition = name});
    const auto stage = stage_of("agent.mk = {}\nagent.mk_2 = {}", open_floor(), markers);
    std::vector<std::string> definitions(markers.size());
    std::ranges::transform(stage->markers, definitions.begin(), &Marker::definition);
    EXPECT_EQ(definitions, (std::vector<std::string>{"mk_2", "mk", "mk", "mk_2"}));
}

}  // namespace
}  // namespace sortie::testing
