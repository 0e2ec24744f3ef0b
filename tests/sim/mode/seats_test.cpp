#include <gtest/gtest.h>

#include "tests/harness/scenario.hpp"

namespace sortie::testing {
namespace {

TEST(Seats, ThePlayersRespawnUntilTheTeamRunsOutAndThenTheMatchIsLost) {
    Scenario arena{"match = { respawns = 1, respawn_delay = 2 }\nprojectile.shell.damage = 500"};
    const Seat& seat = arena.world().seats.list[0];
    const auto kill = [&] {
        arena.launch("shell", arena.position(seat.agent) + up(1), {});
        arena.run(1);
    };
    const EntityId first = arena.add_player({});
    kill();
    EXPECT_EQ(arena.run_until([&] { return arena.alive(seat.agent); }, 200), 120);
    EXPECT_NE(seat.agent, first);
    EXPECT_EQ(arena.world().score.outcome, Outcome::running);
    kill();
    EXPECT_EQ(arena.log().ending, std::vector{Outcome::lost});
}

TEST(Seats, TheDeathOfAnAllyWithNoSeatIsNoPlayersDeath) {
    Scenario arena{"projectile.shell.damage = 500"};
    const EntityId player = arena.add_player({});
    const EntityId ally = arena.add_enemy("dummy", {0, 0, 5});
    arena.edit().agents.at(ally).team = Team::players;
    arena.strike(player, "shell");
    arena.strike(ally, "shell");
    arena.run(1);
    ASSERT_EQ(arena.log().death.size(), 2U);
    EXPECT_EQ(arena.world().score.deaths, 1);
    EXPECT_EQ(arena.world().score.kills, 0);
}

TEST(Seats, AutoplayTakesOverTheSameAgentAndHandsItBack) {
    Scenario arena{R"(
        agent.soldier.weapons = ["gun"]
        weapon.gun.projectile = "dart"
        projectile.dart.damage = 25
    )"};
    const EntityId player = arena.add_player({});
    const EntityId enemy = arena.add_enemy("dummy", {20, 0, 0});
    arena.command({CommandKind::autoplay, 0});
    arena.run_until([&] { return !arena.alive(enemy); }, 300);
    EXPECT_EQ(arena.killer_of(enemy), player);

    arena.command({CommandKind::join, 0});
    arena.run(1);
    EXPECT_EQ(arena.world().seats.list[0].agent, player);
    EXPECT_FALSE(arena.world().brains.contains(player));
    arena.command({CommandKind::leave, 0});
    arena.run(1);
    EXPECT_FALSE(arena.alive(player));
}

TEST(Commands, OnesThatMakeNoSenseAreClampedOrDroppedAndCounted) {
    Match match{stage_of("agent.soldier.body.speed = 5"), MatchSetup{}};
    match.step(std::array{Command{CommandKind::join, 0}});
    const EntityId player = match.world().seats.list[0].agent;
    const auto complaints_about = [&](const std::vector<Command>& commands) {
        match.step(commands);
        return match.events().bad_command.size();
    };
    const auto input = [](const Input& held, std::uint8_t seat = 0) {
        return Command{CommandKind::input, seat, held};
    };
    const Intent& intent = match.world().intents.at(player);

    EXPECT_EQ(complaints_about({input({.view_tick = 1'000'000})}), 1U);
    EXPECT_EQ(intent.rewind, 0);
    EXPECT_EQ(complaints_about({input({.weapon = 200})}), 1U);
    EXPECT_EQ(match.world().arsenals.at(player).held, 0U);
    EXPECT_EQ(complaints_about({input({.aim = {{}, Angle::of(170)}})}), 1U);
    EXPECT_EQ(intent.aim.pitch, steepest_pitch);
    EXPECT_EQ(complaints_about({input({}), input({.jump = true}), input({}, 1), input({}, 99)}),
              3U);
    EXPECT_FALSE(intent.jump);

    constexpr Tick earliest = std::numeric_limits<Tick>::min();
    EXPECT_EQ(complaints_about({input({.view_tick = earliest, .move_x = -128, .move_z = -128})}),
              0U);
    EXPECT_EQ(intent.rewind, 30);
    EXPECT_FLOAT_EQ(length(intent.move), 1);
}

TEST(Commands, AnAgentWaitsForALateOneButCannotBeLeftHangingInTheAir) {
    Match match{stage_of("match.input_patience = 0.5"), MatchSetup{}};
    match.step(std::array{Command{CommandKind::join, 0}});
    const Body& body = match.world().bodies.at(match.world().seats.list[0].agent);
    for (int tick = 0; tick < 100 && body.velocity.y <= 0; ++tick) {
        match.step(std::array{Command{CommandKind::input, 0, {.jump = true}}});
    }
    const Vec3 airborne = body.position;
    for (int tick = 0; tick < 30; ++tick) match.step();
    EXPECT_EQ(body.position, airborne);
    for (int tick = 0; tick < 60; ++tick) match.step();
    EXPECT_TRUE(body.grounded);
}

/// Jumps, and then sends one input in every so many ticks.
int ticks_in_the_air(int interval) {
    Match match{stage_of("match.input_patience = 0.5"), MatchSetup{}};
    match.step(std::array{Command{CommandKind::join, 0}});
    const Body& body = match.world().bodies.at(match.world().seats.list[0].agent);
    while (body.velocity.y <= 0)
        match.step(std::array{Command{CommandKind::input, 0, {.jump = true}}});
    int ticks = 0;
    while (!body.grounded) match.step(std::vector<Command>(++ticks % interval == 0 ? 1 : 0));
    return ticks;
}

TEST(Commands, NoRhythmOfInputsHangsAnAgentInTheAirForMuchLongerThanOnePatience) {
    const int honest = ticks_in_the_air(1);
    for (const int interval : {2, 5, 21, 30, 31})
        EXPECT_LE(ticks_in_the_air(interval), honest + 30 + 4) << interval;
}

TEST(Commands, PatienceIsEarnedBackAtOneWaitForTenInputs) {
    Match match{stage_of("match.input_patience = 0.5"), MatchSetup{}};
    match.step(std::array{Command{CommandKind::join, 0}});
    const auto waits_after = [&](int inputs) {
        for (int i = 0; i < inputs; ++i) match.step(std::array{Command{}});
        int waits = 0;
        for (match.step(); match.world().intents.rows().back().waiting; match.step()) ++waits;
        return waits;
    };
    EXPECT_EQ(waits_after(0), 29);  // A new agent's wait for its first input costs nothing.
    EXPECT_EQ(waits_after(1), 30);
    EXPECT_EQ(waits_after(50), 5);
    EXPECT_EQ(waits_after(1000), 30);
}

}  // namespace
}  // namespace sortie::testing
