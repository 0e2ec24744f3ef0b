#include <gmock/gmock.h>

#include "shared/rules/combat/aim/twin_stick.hpp"
#include "tests/harness/scenario.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view marksmen = R"(
    agent.soldier = { weapons = ["gun"], aim.assist_range = 20, body.speed = 4 }
    attachment = { glass.scope = { spread = 0.25, speed = 0.5 }, lamp.flashlight = {} }
    weapon.gun = { projectile = "dart", muzzle = [0.3, 0, 0], attachments = ["glass", "lamp"] }
    projectile = { dart = { speed = 200, damage = 1 }, shell.damage = 500 }
)";

Mesh floor_with_wall_at(float z) {
    Mesh mesh = open_floor();
    add_block(mesh, {-3, 0, z}, {3, 4, z + 1});
    return mesh;
}

EntityId target_of(const Scenario& arena, EntityId player) {
    return arena.world().intents.at(player).sighting.agent;
}

TEST(Looking, TheTargetIsWhatTheRayHitsFirst) {
    Scenario arena{marksmen, floor_with_wall_at(10)};
    const EntityId player = arena.add_player({});
    const EntityId in_front = arena.add_enemy("dummy", {1, 0, 5});
    arena.add_enemy("dummy", {0, 0, 14});
    arena.run(1);
    EXPECT_FALSE(target_of(arena, player));
    arena.aim(player, {1, 1, 5});
    arena.run(1);
    EXPECT_EQ(target_of(arena, player), in_front);
}

TEST(Looking, FacingANearObstacleIsToldOnceForEachChangeAndAnAgentIsNoObstacle) {
    Scenario arena{marksmen, floor_with_wall_at(0.8F)};
    const EntityId player = arena.add_player({});
    const EntityId dummy = arena.add_enemy("dummy", {0, 0, -0.9F});
    arena.run(30);
    EXPECT_EQ(arena.cues(CueKind::obstacle_faced), 1);
    arena.controls(player).yaw = 180;
    arena.run(30);
    EXPECT_EQ(target_of(arena, player), dummy);
    EXPECT_EQ(arena.cues(CueKind::obstacle_faced), 1);
    EXPECT_EQ(arena.cues(CueKind::obstacle_cleared), 1);
}

TEST(LockOn, ItFollowsItsEnemyAndBreaksOnDeathRangeOrLostSight) {
    for (const std::string_view cause : {"death", "range", "sight"}) {
        Mesh mesh = open_floor();
        add_block(mesh, {6, 0, 3}, {20, 4, 4});
        Scenario arena{marksmen, mesh};
        const EntityId player = arena.add_player({});
        const EntityId enemy = arena.add_enemy("dummy", {1, 0, 10});
        arena.add_enemy("dummy", {-3, 0, 10});
        arena.controls(player) = {.move = {1, 0, 0}, .buttons = {.lock_on = true}};
        arena.run(60);
        ASSERT_EQ(target_of(arena, player), enemy) << cause;

        if (cause == "death") arena.strike(enemy, "shell");
        if (cause != "sight") arena.controls(player).move = {0, 0, cause == "range" ? -1.0F : 0};
        const Ticks held =
            arena.run_until([&] { return !arena.world().sights.at(player).lock; }, 300);
        EXPECT_EQ(held < 5, cause == "death") << cause;
        EXPECT_EQ(distance(arena.position(player), {1, 0, 10}) > 19.9F, cause == "range") << cause;
        arena.run(30);
        EXPECT_EQ(arena.cues(CueKind::locked_on), 1) << cause;
        EXPECT_EQ(arena.cues(CueKind::lock_broken), 1) << cause;
    }
}

TEST(Attachments, AScopeSlowsMovementAndAFlashlightIsLitWhileItsButtonIsHeld) {
    Scenario arena{marksmen};
    const EntityId player = arena.add_player({});
    arena.controls(player) = {.move = {1, 0, 0}, .buttons = {.scope = true, .light = true}};
    arena.run(30);
    EXPECT_NEAR(arena.body(player).velocity.x, 2, 1e-3);
    EXPECT_TRUE(arena.arsenal(player).lit);
    arena.controls(player).buttons = {};
    arena.run(30);
    EXPECT_NEAR(arena.body(player).velocity.x, 4, 1e-3);
    EXPECT_FALSE(arena.arsenal(player).lit);
}

TEST(Convergence, TheShotsDirectionDependsOnHowFarOffTheCrosshairLands) {
    // It looks along +Z, so its muzzle is 0.3 m towards -X.
    const auto yaw_with_wall_at = [](float z) -> std::optional<double> {
        Scenario arena{marksmen, z > 0 ? floor_with_wall_at(z) : open_floor()};
        arena.controls(arena.add_player({})).fire = true;
        arena.run(1);
        if (arena.log().shot.empty()) return std::nullopt;
        EXPECT_NEAR(arena.log().shot[0].origin.x, -0.3, 1e-4);
        return arena.log().shot[0].aim.yaw.degrees();
    };
    const auto towards = [](double z) { return math::degrees(math::atan2(0.3, z)); };
    EXPECT_NEAR(yaw_with_wall_at(5.1F).value(), towards(5.1), 0.01);
    EXPECT_NEAR(yaw_with_wall_at(4.9F).value(), towards(4.9) / 2, 0.01);
    EXPECT_NEAR(yaw_with_wall_at(1.05F).value(), towards(1.05) / 2, 0.01);
    EXPECT_EQ(yaw_with_wall_at(0.95F), std::nullopt);
    EXPECT_EQ(yaw_with_wall_at(-1), 0);
}

TEST(Convergence, AFalseFocusIsNoWayToFireAtPointBlankRange) {
    Scenario arena{marksmen, floor_with_wall_at(0.6F)};
    arena.add_player({});
    arena.command({CommandKind::input, 0, {.fire = true, .focus = 320}});
    arena.run(1);
    EXPECT_TRUE(arena.log().shot.empty());
}

TEST(Convergence, AMuzzleBeyondAWallFiresFromTheEye) {
    Mesh mesh = open_floor();
    add_quad(mesh, {-0.45F, 0, -5}, {-0.45F, 3, -5}, {-0.45F, 3, 5}, {-0.45F, 0, 5});
    Scenario arena{
        "agent.soldier.weapons = ['gun']\nweapon.gun = { projectile = 'dart', muzzle = [0.8, 0, 0] "
        "}\nprojectile.dart = {}",
        mesh};
    arena.controls(arena.add_player({})).fire = true;
    arena.run(1);
    EXPECT_EQ(arena.log().shot.at(0).origin.x, 0);
}

/// A pit beyond x = 1, and a ledge before x = -8.
Mesh pit_and_ledge() {
    Mesh mesh;
    add_floor(mesh, {-8, 0, -10}, {1, 0, 10});
    add_floor(mesh, {1, -3, -10}, {14, -3, 10});
    add_block(mesh, {-14, 0, -10}, {-8, 2.5F, 10});
    return mesh;
}

TEST(TwinStick, TargetsOnLedgesAndInPitsAreHitAndTheAimStaysInThePlane) {
    const Aim camera{Angle::of(20), Angle::of(-55)};
    const Vec3 right = Aim{Angle::of(20 - 90), {}}.direction();
    const Vec3 screen_up = cross(right, camera.direction());
    for (const Vec3 place : {Vec3{-9, 2.5F, 3}, Vec3{9, -3, -4}}) {
        Scenario arena{marksmen, pit_and_ledge()};
        const EntityId player = arena.add_player({});
        const EntityId enemy = arena.add_enemy("dummy", place);
        // As a cursor gives it: where the enemy is drawn, from where the player is.
        const Vec3 offset = place + up(1.2F) - up(1.53F);
        arena.controls(player) = {
            .fire = true,
            .stick = stick_towards(camera, dot(offset, right), dot(offset, screen_up))};
        arena.run(10);
        ASSERT_EQ(arena.log().hit.size(), 1U);
        EXPECT_EQ(arena.log().hit[0].target, enemy);
        const Vec3 normal = normalised(cross(camera.direction(), offset));
        EXPECT_NEAR(dot(arena.world().sights.at(player).aim.direction(), normal), 0, 1e-3);
    }
}

TEST(TwinStick, TheAimMovesSmoothlyAcrossATargetAndIsLevelBesideIt) {
    Scenario arena{marksmen, pit_and_ledge()};
    const EntityId player = arena.add_player({});
    const EntityId enemy = arena.add_enemy("dummy", {9, -3, 0});
    std::vector<Vec3> on_target;
    for (int tenth = -1400; tenth < -600; tenth += 2) {
        arena.controls(player).stick = {true, {{}, Angle::of(-55)}, Angle::of(tenth / 10.0)};
        arena.run(1);
        const Aim aim = arena.world().sights.at(player).aim;
        if (std::abs(aim.pitch.degrees()) < 0.01) continue;
        EXPECT_EQ(target_of(arena, player), enemy) << tenth;
        on_target.push_back(aim.direction());
    }
    ASSERT_GT(on_target.size(), 20U);
    EXPECT_LT(on_target.size(), 100U);
    for (std::size_t i = 1; i < on_target.size(); ++i)
        EXPECT_LT(distance(on_target[i], on_target[i - 1]), 0.01);
}

TEST(TwinStick, OfTwoInLineItTakesTheNearerUnlessThatIsHidden) {
    for (const bool hidden : {false, true}) {
        Mesh mesh = open_floor();
        add_block(mesh, {-3, 0, 12}, {3, 5, 18});
        if (hidden) add_block(mesh, {-3, 0, 4}, {3, 2.2F, 4.2F});
        Scenario arena{marksmen, mesh};
        const EntityId player = arena.add_player({});
        const EntityId below = arena.add_enemy("dummy", {0, 0, 6});
        const EntityId above = arena.add_enemy("dummy", {0, 5, 12.9F});
        arena.controls(player).stick = stick_towards({{}, Angle::of(-55)}, 0, 1);
        arena.run(2);
        EXPECT_EQ(target_of(arena, player), hidden ? above : below);
    }
}

}  // namespace
}  // namespace sortie::testing
