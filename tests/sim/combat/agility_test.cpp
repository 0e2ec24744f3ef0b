#include <gmock/gmock.h>

#include "tests/harness/scenario.hpp"

namespace sortie::testing {
namespace {

TEST(Stances, SprintingIsFasterUntilStaminaRunsOutAndStaminaComesBackAfterARest) {
    Scenario arena{R"(
        [agent.soldier]
        body = { speed = 4, sprint_speed = 1.5 }
        stamina = { points = 30, sprint = 15, rest = 1, recovery = 30 }
    )"};
    const EntityId player = arena.add_player({-25, 0, 0});
    const auto& agility = arena.world().agilities.at(player);
    arena.controls(player) = {.move = {1, 0, 0}, .buttons = {.sprint = true}};
    arena.run(110);
    EXPECT_NEAR(arena.body(player).velocity.x, 6, 1e-3);
    arena.run(90);
    EXPECT_NEAR(arena.body(player).velocity.x, 4, 1e-3);

    arena.controls(player) = {};
    arena.run(59);
    EXPECT_NEAR(agility.fatigue, 30, 0.3);
    EXPECT_NEAR(arena.run_until([&] { return agility.fatigue == 0; }, 100), 60, 1);
}

TEST(Stances, ACroucherIsSlowPassesUnderARoofAndCannotStandUpThere) {
    Mesh mesh = open_floor();
    add_floor(mesh, {2, 1.5F, -5}, {6, 1.5F, 5});
    Scenario arena{"agent.soldier.body = { speed = 4, crouch_speed = 0.5 }", mesh};
    const EntityId player = arena.add_player({});
    arena.controls(player).move = {1, 0, 0};
    arena.run(60);
    EXPECT_LT(arena.position(player).x, 2);

    arena.controls(player).buttons.crouch = true;
    arena.run(60);
    arena.controls(player).buttons.crouch = false;
    arena.run(10);
    EXPECT_EQ(arena.body(player).stance, Stance::crouching);
    EXPECT_NEAR(arena.body(player).velocity.x, 2, 1e-3);
    arena.run_until([&] { return arena.body(player).stance == Stance::standing; }, 120);
    EXPECT_GT(arena.position(player).x, 6);
}

TEST(Stances, AShotPassesOverACroucher) {
    Scenario arena{"projectile.dart = {}"};
    const EntityId player = arena.add_player({});
    for (const bool crouch : {true, false}) {
        arena.controls(player).buttons.crouch = crouch;
        arena.launch("dart", {-3, 1.6F, 0}, {0, 1.6F, 0});
        arena.run(10);
        EXPECT_EQ(arena.log().hit.empty(), crouch);
    }
}

TEST(Dashes, OneCoversItsDistanceCostsStaminaAndWaitsForItsCooldown) {
    Scenario arena{R"(
        [agent.soldier]
        dash = { speed = 15, duration = 0.2, cooldown = 0.5 }
        stamina = { points = 70, dash = 30, rest = 5 }
    )"};
    const EntityId player = arena.add_player({});
    arena.controls(player) = {.yaw = 90, .buttons = {.dash = true}};
    arena.run(12);
    EXPECT_NEAR(arena.position(player).x, 3, 0.01);
    EXPECT_EQ(arena.run_until([&] { return arena.cues(CueKind::dashed) == 2; }, 60), 1 + 30);
    arena.run(120);
    EXPECT_EQ(arena.cues(CueKind::dashed), 2);
}

TEST(Dashes, TheFastestDoesNotTunnelThroughAWallWithNoThickness) {
    Mesh mesh = open_floor();
    add_quad(mesh, {5, 0, -30}, {5, 9, -30}, {5, 9, 30}, {5, 0, 30});
    Scenario arena{"agent.soldier.dash = { speed = 60, duration = 1 }", mesh};
    const EntityId player = arena.add_player({0.13F, 0, 0});
    arena.controls(player) = {.yaw = 90, .buttons = {.dash = true}};
    arena.run(60);
    EXPECT_NEAR(arena.position(player).x, 4.6, 0.02);
}

TEST(OneKindOfAgent, AnNpcsIntentsGiveAPlayerTheSameSpeedStaminaAndShots) {
    constexpr std::string_view content = R"(
        [agent.soldier]
        weapons = ["gun"]
        health.points = 1e6
        senses = { hunts = true, sight_range = 16 }
        brain = { sprints = true, dash_chance = 0.4, crouch_chance = 0.3, strafe_time = 0.7 }
        [weapon.gun]
        projectile = "dart"
        magazine = 5
        [projectile.dart]
    )";
    Scenario with_npc{content};
    const EntityId npc = with_npc.add_enemy("soldier", {-25, 0, 0});
    with_npc.add_player({5, 0, 0});
    Scenario with_player{content};
    const EntityId player = with_player.add_player({-25, 0, 0});

    for (int tick = 0; tick < 900; ++tick) {
        with_npc.run(1);
        const Intent& intent = with_npc.world().intents.at(npc);
        with_player.controls(player) = {
            .move = intent.move, .fire = intent.fire, .buttons = intent.buttons};
        with_player.run(1);
        // A player's stick has 127 steps.
        ASSERT_NEAR(length(with_player.body(player).velocity), length(with_npc.body(npc).velocity),
                    0.1)
            << tick;
        ASSERT_EQ(with_player.world().agilities.at(player).fatigue,
                  with_npc.world().agilities.at(npc).fatigue)
            << tick;
        ASSERT_EQ(with_player.log().shot.size(), with_npc.log().shot.size()) << tick;
    }
    EXPECT_GT(with_npc.cues(CueKind::dashed), 1);
    EXPECT_GT(with_npc.cues(CueKind::reloaded), 1);
}

}  // namespace
}  // namespace sortie::testing
