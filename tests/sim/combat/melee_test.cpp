#include "sim/combat/melee.hpp"

#include <gmock/gmock.h>

#include "tests/harness/scenario.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view melee_inputs = R"(
    match.tempo = 120
    agent.soldier.melee = { damage = 30, wind_up = 0.1, active = 0.2, recovery = 0.2, first_reach = 0.6, reach = 1.8, takedown_time = 0.5 }
    agent.soldier.block = { beats = 4, cooldown = 1, absorbs = 0.8, arc = 60 }
    agent.sentry.body.speed = 0
    agent.thug = { weapons = ["gun"], melee.damage = 7, brain.fighting_distance = 1, body.speed = 2 }
    [weapon.gun]
    projectile = "dart"
    [projectile]
    dart.damage = 10
    stunner = { damage = 0, effects.poise = 100 }
)";

/// One who has seen the player, and so cannot be taken down.
EntityId add_sentry(Scenario& arena, Vec3 place) {
    const EntityId sentry = arena.add_enemy("sentry", place);
    arena.run(8);
    return sentry;
}

TEST(Blocking, ItEndsAfterFourBeatsOrEarlyAndEitherWayTheCooldownStartsThen) {
    for (const Ticks held : {30, 120}) {
        Scenario arena{melee_inputs};
        const EntityId player = arena.add_player({});
        const Guard& guard = arena.world().guards.at(player);
        arena.controls(player).buttons.block = true;
        arena.run(held);
        EXPECT_EQ(guard.held, held);
        arena.controls(player).buttons.block = held == 120;
        arena.run(1);
        EXPECT_EQ(guard.held, 0);
        arena.controls(player).buttons.block = true;
        EXPECT_EQ(arena.run_until([&] { return guard.held > 0; }, 100), 60);
    }
}

TEST(Blocking, ItAbsorbsWhatComesFromTheFrontOnly) {
    Scenario arena{melee_inputs};
    const EntityId player = arena.add_player({});
    arena.controls(player).buttons.block = true;
    arena.strike(player, "dart", {0.5F, 0, 0.8F});
    arena.run(1);
    EXPECT_NEAR(arena.health(player), 98, 1e-4);
    arena.strike(player, "dart", {1, 0, 0});
    arena.run(1);
    EXPECT_NEAR(arena.health(player), 88, 1e-4);
}

TEST(Blocking, AGuardAllRoundAbsorbsWhatComesFromStraightBehind) {
    Scenario arena{"agent.soldier.block = { absorbs = 1, arc = 180 }"};
    const EntityId player = arena.add_player({});
    World& world = arena.edit();
    world.guards.at(player).held = 1;
    for (int yaw = -180; yaw < 180; ++yaw) {
        const Aim aim{Angle::of(yaw), {}};
        world.sights.at(player).aim = aim;
        Events events{.damage = {Damage{.target = player, .origin = -aim.direction()}}};
        absorb_blocked(
            events, world.guards, world.sights,
            {world.agents, world.bodies, world.arsenals, world.conditions, world.awareness},
            arena.stage().content);
        EXPECT_EQ(events.damage[0].share, 0) << yaw;
    }
}

TEST(Melee, ItStrikesTheTargetUnderTheCrosshairNotANearerOneAndOnceASwing) {
    Scenario arena{melee_inputs};
    const EntityId player = arena.add_player({});
    const EntityId nearer = add_sentry(arena, {0.85F, 0, 0.2F});
    const EntityId aimed_at = add_sentry(arena, {0, 0, 1.65F});
    arena.controls(player).buttons.melee = true;
    // The blade needs 7 of its 12 active ticks to reach 1.25 m.
    EXPECT_EQ(arena.run_until([&] { return arena.cues(CueKind::struck) == 1; }, 30), 6 + 7);
    arena.controls(player).buttons.melee = false;
    arena.run(60);
    EXPECT_EQ(arena.health(aimed_at), 70);
    EXPECT_EQ(arena.health(nearer), 100);
}

TEST(Melee, ItHitsAtPointBlankRangeAndNotBeyondItsReach) {
    for (const auto& [z, health] : {std::pair{0.1F, 70}, {0.8F, 70}, {2.3F, 100}}) {
        Scenario arena{melee_inputs};
        const EntityId player = arena.add_player({0, 0, -5});
        const EntityId sentry = add_sentry(arena, {0, 0, z});
        arena.edit().bodies.at(player).position = {};
        arena.controls(player).buttons.melee = true;
        arena.run(25);
        EXPECT_EQ(arena.health(sentry), health) << z;
    }
}

TEST(Melee, ATargetThatIsLookedAtOnlyLateInTheWindowIsStillStruck) {
    Scenario arena{melee_inputs};
    const EntityId player = arena.add_player({});
    const EntityId sentry = add_sentry(arena, {0, 0, 1});
    arena.controls(player) = {.yaw = 90, .buttons = {.melee = true}};
    arena.run(17);
    arena.controls(player) = {};
    arena.run(1);
    EXPECT_EQ(arena.health(sentry), 70);
}

TEST(Melee, AnNpcShootsFromAfarAndSwingsWhenClose) {
    Scenario arena{melee_inputs};
    arena.add_player({});
    arena.add_enemy("thug", {5, 0, 0});
    arena.run_until([&] { return arena.cues(CueKind::struck) == 1; }, 200);
    const std::size_t shots = arena.log().shot.size();
    EXPECT_GT(shots, 2U);
    arena.run(100);
    EXPECT_GE(arena.cues(CueKind::struck), 3);
    EXPECT_EQ(arena.log().shot.size(), shots);
}

TEST(Takedowns, OneOnAnUnawareEnemyLocksInputClosesInKillsAndLeavesANeighbourIdle) {
    Scenario arena{melee_inputs};
    const EntityId player = arena.add_player({});
    const EntityId victim = arena.add_enemy("dummy", {0.3F, 0, 2.4F});
    const EntityId neighbour = arena.add_enemy("dummy", {3, 0, 3});
    arena.controls(player).buttons.melee = true;
    arena.run(1);
    arena.controls(player) = {.move = {0, 0, -1}, .yaw = 180, .jump = true};
    EXPECT_EQ(arena.run_until([&] { return !arena.alive(victim); }, 60), 30);

    EXPECT_EQ(arena.log().death.at(0).cause, DamageType::takedown);
    EXPECT_EQ(arena.killer_of(victim), player);
    EXPECT_NEAR(distance(arena.position(player), {0.3F, 0, 2.4F}), 0.8, 0.05);
    EXPECT_NEAR(arena.world().sights.at(player).aim.yaw.degrees(), 7.1, 0.5);
    EXPECT_FALSE(arena.world().awareness.at(neighbour).target);
    arena.run(2);
    EXPECT_FALSE(arena.body(player).grounded);
}

TEST(Takedowns, AnEnemyWhoIsAwareMustBeStunnedFirst) {
    Scenario arena{melee_inputs};
    const EntityId player = arena.add_player({});
    const EntityId sentry = add_sentry(arena, {0, 0, 1});
    arena.controls(player).buttons.melee = true;
    arena.run(25);
    EXPECT_EQ(arena.cues(CueKind::takedown), 0);
    arena.strike(sentry, "stunner");
    arena.run(40);
    EXPECT_EQ(arena.log().death.at(0).cause, DamageType::takedown);
}

}  // namespace
}  // namespace sortie::testing
