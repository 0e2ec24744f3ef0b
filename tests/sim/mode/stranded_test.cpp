#include <gtest/gtest.h>

#include "tests/harness/house.hpp"

namespace sortie::testing {
namespace {

constexpr Ticks half_a_minute = 30 * 60;

/// A ditch along z, with sides too steep to walk up and closed ends. It has no navmesh.
Mesh floor_with_ditch() {
    Mesh mesh;
    add_floor(mesh, {-20, 0, -10}, {-1.5F, 0, 10});
    add_floor(mesh, {-1.5F, 0, -10}, {0, -3, 10});
    add_floor(mesh, {0, -3, -10}, {1.5F, 0, 10});
    add_floor(mesh, {1.5F, 0, -10}, {20, 0, 10});
    for (const float z : {-11.0F, 10.0F}) add_block(mesh, {-20, -3, z}, {20, 6, z + 1});
    return mesh;
}

Scenario with_spawn_beside(Mesh mesh, std::vector<Marker> markers = {},
                           std::string_view toml = "") {
    markers.push_back(named("player_spawn", "", {-15, 0, 0}));
    return Scenario{toml, std::move(mesh), std::move(markers)};
}

/// Lets the agent be seen where it stands, and then drops it at another position.
void drop_at(Scenario& run, EntityId agent, Vec3 position) {
    run.run(60);
    run.edit().bodies.at(agent) = {.position = position};
    if (NavPoint* footing = run.edit().footings.find(agent)) *footing = {};
}

TEST(Stranded, APlayerInADitchOrAPitIsPutBackWhereTheyLastStood) {
    for (const Mesh& mesh : {floor_with_ditch(), floor_with_pit(12, 4)}) {
        for (const bool struggles : {false, true}) {
            Scenario run = with_spawn_beside(mesh);
            const EntityId player = run.add_player({-8, 0, 3});
            drop_at(run, player, {0, -1, 0});
            if (struggles) run.controls(player) = {.move = {1, 0, 0}, .yaw = 90, .jump = true};
            const Ticks waited =
                run.run_until([&] { return run.cues(CueKind::returned) == 1; }, half_a_minute);
            EXPECT_GE(waited, 5 * 60);
            EXPECT_LT(distance(run.position(player), {-8, 0, 3}), 0.2F);
            EXPECT_EQ(run.health(player), 100);
        }
    }
}

TEST(Stranded, SoAreAutoplayAndEnemiesButNotOneThatWasPlacedThere) {
    Scenario run = with_spawn_beside(floor_with_pit(12, 4));
    const EntityId bot = run.add_player({-20, 0, 20});
    const EntityId enemy = run.add_enemy("dummy", {10, 0, 10});
    const EntityId dweller = run.add_enemy("dummy", {3, -4, 3});
    run.command({CommandKind::autoplay, 0});
    drop_at(run, enemy, {-3, -2, -3});
    drop_at(run, bot, {0, -2, 0});
    run.run(7 * 60);
    EXPECT_GT(run.position(bot).y, -0.1F);
    EXPECT_GT(run.position(enemy).y, -0.1F);
    EXPECT_LT(run.position(dweller).y, -3.5F);
}

void expect_to_be_left_at(Scenario run, Vec3 position) {
    const EntityId player = run.add_player({-15, 0, 0});
    drop_at(run, player, position);
    run.run(half_a_minute);
    EXPECT_EQ(run.cues(CueKind::returned), 0);
    EXPECT_LT(distance(run.position(player), position), 0.2F);
}

TEST(Stranded, APlayerWhoCanClimbALedgeIsNot) {
    expect_to_be_left_at(with_spawn_beside(floor_with_pit(12, 1.9F)), {0, -1.9F, 0});

    // This way out is two climbs, by a narrow block in one corner.
    Mesh mesh = floor_with_pit(12, 3.6F);
    add_block(mesh, {4.8F, -3.6F, 4.8F}, {6, -1.8F, 6});
    expect_to_be_left_at(with_spawn_beside(mesh), {0, -3.6F, 0});
}

TEST(Stranded, APlayerWhoCanTakeALadderOrJumpDownIsNot) {
    const Marker ladder{.kind = "ladder", .position = {6, -4, 0}, .yaw = -90, .height = 4};
    expect_to_be_left_at(with_spawn_beside(floor_with_pit(12, 4), {ladder}), {0, -4, 0});

    Mesh mesh = open_floor();
    add_block(mesh, {0, 0, 0}, {8, 6, 8});
    add_block(mesh, {12, 0, 0}, {12.6F, 6, 0.6F});
    expect_to_be_left_at(with_spawn_beside(mesh), {4, 6, 4});
    expect_to_be_left_at(with_spawn_beside(mesh), {12.3F, 6, 0.3F});
}

TEST(Stranded, NorIsOneInAPitThatIsPartOfThePlayOrWhosePackTurnsItOff) {
    const Mesh mesh = floor_with_pit(12, 4);
    expect_to_be_left_at(with_spawn_beside(mesh, {named("checkpoint", "cellar", {3, -4, 3})}),
                         {0, -4, 0});
    expect_to_be_left_at(with_spawn_beside(mesh, {}, "match.return_after = 0"), {0, -4, 0});
}

}  // namespace
}  // namespace sortie::testing
