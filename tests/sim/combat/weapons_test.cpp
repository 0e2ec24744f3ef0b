#include <gmock/gmock.h>

#include "tests/harness/scenario.hpp"

namespace sortie::testing {
namespace {

double widest_cone(std::span<const Shot> shots, Aim aim) {
    double widest = 0;
    for (const Shot& shot : shots)
        widest = std::max<double>(widest, distance(shot.aim.direction(), aim.direction()));
    return math::degrees(widest);
}

TEST(Weapons, ANewOneIsMadeFromContentAloneAndGrantsItsAbilitiesWhileHeld) {
    Scenario arena{R"(
        agent.soldier = { weapons = ["revolver", "repeater"], capabilities = ["look", "fire", "switch_weapon"] }
        weapon.revolver = { projectile = "dart", automatic = false, interval = 0.1 }
        weapon.repeater = { projectile = "dart", interval = 0.1, draw_time = 0, grants = ["dash"] }
        projectile.dart = {}
    )"};
    const EntityId player = arena.add_player({});
    arena.controls(player) = {.fire = true, .buttons = {.dash = true}};
    arena.run(60);
    EXPECT_EQ(arena.log().shot.size(), 1U);
    arena.controls(player).fire = false;
    arena.run(1);
    arena.controls(player).fire = true;
    arena.run(30);
    EXPECT_EQ(arena.log().shot.size(), 2U);
    EXPECT_EQ(arena.cues(CueKind::dashed), 0);

    arena.controls(player).weapon = 1;
    arena.run(30);
    EXPECT_EQ(arena.log().shot.size(), 2U + 5);
    EXPECT_EQ(arena.cues(CueKind::dashed), 1);
}

TEST(Spread, APlayersComesFromTheWeaponMovementTheScopeAndSkill) {
    const auto cone = [](const Controls& controls, const std::string& skill) {
        Scenario arena{R"(
            attachment.glass.scope = { spread = 0.25, speed = 1 }
            weapon.gun = { projectile = "dart", pellets = 64, spread = 4, moving_spread = 2, attachments = ["glass"] }
            projectile.dart.life = 0.02
            agent.soldier.weapons = ["gun"]
            agent.soldier.aim.skill = )" +
                       skill};
        const EntityId player = arena.add_player({});
        arena.controls(player) = controls;
        arena.run(30);
        arena.controls(player).fire = true;
        arena.run(60);
        return widest_cone(arena.log().shot, {});
    };
    EXPECT_NEAR(cone({}, "0"), 4, 0.05);
    EXPECT_NEAR(cone({.move = {1, 0, 0}}, "0"), 6, 0.05);
    EXPECT_NEAR(cone({.buttons = {.scope = true}}, "0"), 1, 0.05);
    EXPECT_NEAR(cone({}, "0.5"), 2, 0.05);
}

TEST(Spread, AnNpcsNeverFallsBelowItsFloorAndSkillDoesNotHelpIt) {
    for (const auto& [spread, expected] : {std::pair{"0", 3}, {"5", 5}}) {
        Scenario arena{std::string{R"(
            agent.turret = { weapons = ["gun"], aim = { least_spread = 3, skill = 1 }, body.speed = 0 }
            projectile.dart.damage = 0
            [weapon.gun]
            projectile = "dart"
            pellets = 64
            spread = )"} +
                       spread};
        arena.add_player({});
        const EntityId turret = arena.add_enemy("turret", {10, 0, 0});
        arena.run(90);
        EXPECT_NEAR(widest_cone(arena.log().shot, arena.world().sights.at(turret).aim), expected,
                    0.05);
    }
}

constexpr std::string_view lobber = R"(
    agent.soldier.health.points = 1e6
    agent.turret = { weapons = ["sling"], aim.least_spread = 0, body.speed = 0, brain.reaction = 0.5 }
    weapon.sling = { projectile = "stone", interval = 0.3, range = 40 }
    projectile.stone = { speed = 20, gravity = 10, life = 4 }
)";

TEST(Leading, WithNoSpreadAnNpcAlwaysHitsATargetAtConstantVelocity) {
    for (const Vec3 heading : {Vec3{0, 0, 1}, Vec3{0.6F, 0, 0.8F}, Vec3{-0.3F, 0, 0.5F}}) {
        Scenario arena{lobber};
        arena.controls(arena.add_player({0, 0, -15})).move = heading;
        arena.add_enemy("turret", {15, 0, -10});
        arena.run(300);
        EXPECT_GE(arena.log().hit.size(), 8U);
        EXPECT_TRUE(arena.log().impact.empty());
    }
}

TEST(Leading, ItMissesOneThatTurns) {
    Scenario arena{lobber};
    const EntityId player = arena.add_player({});
    arena.add_enemy("turret", {15, 0, 0});
    arena.controls(player).move = {0, 0, 1};
    arena.run_until([&] { return !arena.log().shot.empty(); }, 60);
    arena.controls(player).move = {0, 0, -1};
    arena.run_until([&] { return !arena.log().impact.empty(); }, 120);
    EXPECT_EQ(arena.log().impact[0].projectile, 0U);
}

TEST(Leading, AnImpossibleShotGoesStraightAtTheTarget) {
    Scenario arena{R"(
        agent.turret = { weapons = ["sling"], aim.least_spread = 0, body.speed = 0 }
        weapon.sling.projectile = "feather"
        projectile.feather = { speed = 3, gravity = 10 }
    )"};
    const EntityId player = arena.add_player({});
    arena.add_enemy("turret", {-10, 0, 0});
    arena.controls(player).move = {1, 0, 0};
    arena.run_until([&] { return !arena.log().shot.empty(); }, 60);
    const Shot& shot = arena.log().shot[0];
    EXPECT_LT(
        distance(shot.aim.direction(), normalised(arena.position(player) + up(0.9F) - shot.origin)),
        0.01);
}

}  // namespace
}  // namespace sortie::testing
