#include <gmock/gmock.h>

#include "tests/harness/scenario.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view hexes = R"(
    [agent.soldier]
    weapons = ["gun"]
    capabilities = ["move", "look", "fire", "use"]
    health = { points = 100, last_stand = true, bleed_out = 5, revive_time = 1, revive_share = 0.5, regeneration = 10, regeneration_pause = 2 }
    [weapon.gun]
    projectile = "dart"
    [status]
    trapped.duration = 1
    winged = { enables = ["jump"], blocks = ["fire"], speed = 0.5, duration = 1 }
    [projectile]
    dart.damage = 30
    shell.damage = 500
    net = { damage = 0, effects.status = "trapped" }
    feather = { damage = 0, effects.status = "winged" }
)";

void knock_down(Scenario& arena, EntityId player, EntityId by = {}) {
    for (int blow = 0; blow < 2; ++blow) {
        arena.strike(player, "shell", {-1, 0, 0}, by);
        arena.run(1);
    }
}

TEST(Statuses, ATrappedAgentCanLookButCannotMoveOrFireUntilItsTimeIsUp) {
    Scenario arena{hexes};
    const EntityId player = arena.add_player({});
    arena.strike(player, "net");
    arena.run(1);
    arena.controls(player) = {.move = {1, 0, 0}, .yaw = 45, .fire = true};
    arena.run(60);
    EXPECT_EQ(arena.position(player).x, 0);
    EXPECT_EQ(arena.world().sights.at(player).aim.yaw, Angle::of(45));
    EXPECT_TRUE(arena.log().shot.empty());
    arena.run(1);
    EXPECT_EQ(arena.log().shot.size(), 1U);
}

TEST(Statuses, OneThatContentAddsBlocksEnablesAndSlows) {
    Scenario arena{hexes};
    const EntityId player = arena.add_player({});
    arena.controls(player).jump = true;
    arena.run(5);
    EXPECT_TRUE(arena.body(player).grounded);

    arena.controls(player) = {.move = {0, 0, 1}};
    arena.strike(player, "feather");
    arena.run(30);
    EXPECT_NEAR(arena.body(player).velocity.z, 2.5, 1e-3);
    arena.controls(player) = {.jump = true, .fire = true};
    arena.run(5);
    EXPECT_FALSE(arena.body(player).grounded);
    EXPECT_TRUE(arena.log().shot.empty());
}

TEST(Recovery, HealthComesBackAfterAPauseInDamage) {
    Scenario arena{hexes};
    const EntityId player = arena.add_player({});
    arena.strike(player, "dart");
    arena.run(1 + 120);
    EXPECT_EQ(arena.health(player), 70);
    arena.run(60);
    EXPECT_NEAR(arena.health(player), 80, 0.01);
    arena.run(300);
    EXPECT_EQ(arena.health(player), 100);
}

TEST(Recovery, LastStandThenDownedThenRevived) {
    Scenario arena{hexes};
    const EntityId player = arena.add_player({});
    const EntityId medic = arena.add_player({0, 0, 1.2F});
    // Two at once are one blow.
    arena.strike(player, "shell");
    arena.strike(player, "shell");
    arena.run(1);
    EXPECT_EQ(arena.health(player), 1);
    EXPECT_FALSE(arena.has(player, StandardStatus::downed));

    arena.strike(player, "dart");
    arena.run(1);
    ASSERT_TRUE(arena.has(player, StandardStatus::downed));
    arena.controls(player).fire = true;
    arena.controls(medic).buttons.use = true;
    arena.run(50);
    arena.controls(medic).buttons.use = false;  // Letting go starts it again.
    arena.run(1);
    arena.controls(medic).buttons.use = true;
    EXPECT_EQ(arena.run_until([&] { return !arena.has(player, StandardStatus::downed); }, 100), 60);
    EXPECT_NEAR(arena.health(player), 50, 0.2);  // It regenerates from the same tick.
    EXPECT_TRUE(arena.log().shot.empty());
}

TEST(Recovery, WithNoOneInReachTheDownedBleedOutAndWhoeverDownedThemHasTheCredit) {
    Scenario arena{hexes};
    const EntityId player = arena.add_player({});
    arena.controls(arena.add_player({0, 0, 4})).buttons.use = true;
    const EntityId enemy = arena.add_enemy("dummy", {9, 0, 0});
    knock_down(arena, player, enemy);
    arena.strike(player, "shell");
    EXPECT_EQ(arena.run_until([&] { return !arena.alive(player); }, 400), 300);
    EXPECT_EQ(arena.killer_of(player), enemy);
}

TEST(Recovery, OneWhoIsRevivedIsAsHardyAsBefore) {
    Scenario arena{hexes};
    const EntityId player = arena.add_player({});
    arena.edit().health.at(player).hardiness = 2;
    arena.controls(arena.add_player({0, 0, 1.2F})).buttons.use = true;
    knock_down(arena, player);
    arena.run_until([&] { return arena.cues(CueKind::revived) == 1; }, 100);
    arena.strike(player, "dart");
    arena.run(1);
    EXPECT_NEAR(arena.health(player), 50 - 15, 0.5);
    EXPECT_EQ(arena.world().roster.players.at(1).revives, 1);
}

TEST(Recovery, AutoplayGoesToReviveATeammate) {
    Scenario arena{hexes};
    const EntityId player = arena.add_player({});
    arena.add_player({0, 0, 9});
    arena.command({CommandKind::autoplay, 1});
    knock_down(arena, player);
    arena.run_until([&] { return arena.cues(CueKind::revived) == 1; }, 280);
    EXPECT_TRUE(arena.alive(player));
}

}  // namespace
}  // namespace sortie::testing
