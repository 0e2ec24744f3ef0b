#include <gtest/gtest.h>

#include "tests/harness/house.hpp"

namespace sortie::testing {
namespace {

constexpr std::string_view comings_and_goings = R"(
    match = { respawns = 3, respawn_delay = 1 }
    agent.soldier = { weapons = ["gun"], burns_as = "flame", health = { points = 100, bleed_out = 3, revive_share = 0.3, revive_time = 0.5 } }
    agent.giant = { extends = "soldier", health.points = 200 }
    weapon.gun = { projectile = "graze", magazine = 10, reserve = 30, interval = 5 }
    weapon.bow = { projectile = "graze", magazine = 2, reserve = 6 }
    weapon.sling.projectile = "graze"
    fire.flame = { growth = 0, duration = 2, pulse_interval = 0.5, pulse_damage = 1 }
    status.stunned.duration = 1
    loadout = { archer = { agent = "giant", weapons = ["bow"] }, slinger.weapons = ["sling"] }
    [projectile]
    graze.damage = 40
    doom.damage = 1000
    hex = { damage = 0, fire = "flame", effects.status = "stunned" }
    slow = { damage = 1000, speed = 5, life = 10 }
    [script]
    rest = { level = "one", on.trigger = "tent", actions = [{ checkpoint = "camp" }] }
    onward = { level = "one", on.trigger = "exit", actions = [{ next_level = "two" }] }
)";
constexpr std::uint16_t archer_loadout = 1;
constexpr std::uint16_t slinger_loadout = 2;

Scenario hostel() {
    static const auto stage = scripted_stage(
        comings_and_goings, open_floor(),
        {named("player_spawn", "", {}), named("trigger", "exit", {25, 0, 25}),
         named("trigger", "tent", {-25, 0, 25}), named("checkpoint", "camp", {-20, 0, 20})});
    return Scenario{stage};
}

void leave_seat(Scenario& run, std::uint8_t seat) {
    run.command({CommandKind::leave, seat});
    run.run(1);
}

EntityId join_seat(Scenario& run, std::uint8_t seat, std::string_view name,
                   std::uint16_t loadout = 0) {
    run.command({.kind = CommandKind::join,
                 .seat = seat,
                 .choice = loadout,
                 .name = to_bytes(as_bytes(name))});
    run.run(1);
    return agent_in(run, seat);
}

void hit_with(Scenario& run, EntityId victim, std::string_view projectile) {
    run.launch(projectile, run.position(victim) + Vec3{0, 1, 0.2F}, run.position(victim) + up(1));
    run.run(2);
}

std::int32_t rounds_of(const Scenario& run, EntityId agent) {
    return run.arsenal(agent).in_hand().loaded + run.arsenal(agent).in_hand().reserve;
}

const PlayerRecord& record_named(const Scenario& run, std::string_view name) {
    const std::vector<PlayerRecord>& players = run.world().roster.players;
    return players.at(std::ranges::find(players, to_bytes(as_bytes(name)), &PlayerRecord::name) -
                      players.begin());
}

TEST(Leaving, GainsNothingUnderAnyNameOrInAnySeat) {
    for (const auto& [seat, name] : {std::pair{0, "Ada"}, {0, "Eve"}, {5, "Ada"}, {5, "Eve"}}) {
        Scenario run = hostel();
        const EntityId before = run.join("Ada");
        run.edit().bodies.at(before).position = {10, 0, -10};
        run.controls(before).fire = true;
        run.run(1);
        run.controls(before).fire = false;
        hit_with(run, before, "graze");
        hit_with(run, before, "hex");
        const Ticks cooldown = run.arsenal(before).cooldown;
        leave_seat(run, 0);
        run.run(600);

        const EntityId after = join_seat(run, static_cast<std::uint8_t>(seat), name);
        EXPECT_EQ(run.health(after), 60);
        EXPECT_EQ(rounds_of(run, after), 39);
        EXPECT_EQ(run.arsenal(after).cooldown, cooldown - 1);
        EXPECT_LT(distance(run.position(after), {10, 0, -10}), 0.01F);
        run.run(30);
        EXPECT_TRUE(run.burning(after));
        EXPECT_TRUE(run.has(after, StandardStatus::stunned));
        EXPECT_EQ(run.world().seats.respawns_left, 3);
    }
}

TEST(Leaving, WhileDownedIsNoReviveAndCostsALifeOnlyOnComingBack) {
    Scenario run = hostel();
    run.join("Bob");
    hit_with(run, run.join("Ada"), "doom");
    leave_seat(run, 1);
    EXPECT_TRUE(run.has(join_seat(run, 1, "Ada"), StandardStatus::downed));

    leave_seat(run, 1);
    run.run(600);
    EXPECT_EQ(run.world().seats.respawns_left, 3);
    join_seat(run, 2, "Eve");
    run.run(1);
    EXPECT_FALSE(agent_in(run, 2));
    EXPECT_EQ(run.world().seats.respawns_left, 2);
}

TEST(Leaving, OneWhoIsKnownGetsTheirOwnBackAndAStrangerGetsTheWorst) {
    Scenario run = hostel();
    run.join("Bob");
    hit_with(run, run.join("Ada"), "graze");
    leave_seat(run, 0);
    leave_seat(run, 1);
    EXPECT_EQ(run.health(join_seat(run, 1, "Bob")), 100);
    leave_seat(run, 1);
    EXPECT_EQ(run.health(join_seat(run, 1, "Eve")), 60);
}

TEST(Leaving, BleedingOutWhileAwayIsOneDeathOfThePlayerWhoLeft) {
    for (const char* next : {"Ada", "Eve"}) {
        Scenario run = hostel();
        run.join("Bob");
        hit_with(run, run.join("Ada"), "doom");
        leave_seat(run, 1);
        run.run(600);
        EXPECT_EQ(record_named(run, "Ada").deaths, 1);

        join_seat(run, 1, next);
        run.run_until([&] { return run.alive(agent_in(run, 1)); }, 100);
        EXPECT_EQ(record_named(run, "Ada").deaths, 1);
        EXPECT_EQ(run.world().score.deaths, 1);
        EXPECT_EQ(run.world().seats.respawns_left, 2);
    }
}

TEST(Leaving, WhatAPlayerWithAnIdLeftIsKeptForThemAndCostsNoOneElse) {
    Scenario run = hostel();
    const auto join_as = [&](std::uint8_t seat, std::string_view id) {
        run.command({.kind = CommandKind::join, .seat = seat, .player_id = to_bytes(as_bytes(id))});
        run.run(1);
        return agent_in(run, seat);
    };
    join_as(0, "bob");
    hit_with(run, join_as(1, "ada"), "doom");
    leave_seat(run, 1);
    EXPECT_EQ(run.health(join_as(1, "eve")), 100);
    EXPECT_TRUE(run.has(join_as(3, "ada"), StandardStatus::downed));
}

TEST(Leaving, AnAgentLeftToAutoplayFollowsItsPlayerToAnotherSeat) {
    Scenario run = hostel();
    const EntityId agent = run.join("Ada");
    hit_with(run, agent, "graze");
    run.command({CommandKind::leave, 0});
    run.command({CommandKind::autoplay, 0});
    run.run(1);
    ASSERT_EQ(agent_in(run, 0), agent);
    EXPECT_EQ(join_seat(run, 3, "Ada"), agent);
    EXPECT_EQ(run.world().agents.at(agent).seat, 3);
    EXPECT_FALSE(run.world().brains.contains(agent));
}

TEST(Leaving, InCombatItIsNoDodgeSinceComingBackTakesAsLongAsARespawn) {
    Scenario run = hostel();
    run.join("Ada");
    run.edit().combat = {true, 600};
    leave_seat(run, 0);
    EXPECT_FALSE(join_seat(run, 0, "Ada"));
    EXPECT_EQ(run.run_until([&] { return run.alive(agent_in(run, 0)); }, 100), 59);
}

TEST(Leaving, AnotherLoadoutHasTheSameShareOfHealthAndAmmunition) {
    Scenario run = hostel();
    const EntityId first = run.join("Ada");
    run.edit().arsenals.at(first).in_hand().reserve = 10;
    hit_with(run, first, "graze");

    const EntityId archer = join_seat(run, 0, "Ada", archer_loadout);
    EXPECT_EQ(run.stage().content.weapon.name(*run.arsenal(archer).in_hand().weapon), "bow");
    EXPECT_EQ(run.health(archer), 120);
    EXPECT_EQ(rounds_of(run, archer), 4);

    // A weapon that never runs out must not wash the count clean.
    join_seat(run, 0, "Ada", slinger_loadout);
    const EntityId last = join_seat(run, 0, "Ada");
    EXPECT_EQ(run.health(last), 60);
    EXPECT_EQ(rounds_of(run, last), 20);
}

TEST(Leaving, NeitherACheckpointNorANewLevelRefillsOneWhoIsAway) {
    Scenario run = hostel();
    const EntityId scout = run.join("Bob");
    const EntityId absent = run.join("Ada");
    run.edit().arsenals.at(absent).in_hand().reserve = 0;
    hit_with(run, absent, "graze");
    leave_seat(run, 1);
    for (const float x : {-25.0F, 25.0F}) {
        run.edit().bodies.at(scout).position = {x, 0, 25};
        run.run(3);
    }
    ASSERT_EQ(run.world().score.checkpoints, 1);
    const EntityId back = join_seat(run, 4, "Eve");
    EXPECT_NEAR(run.position(back).x, 110, 10);
    EXPECT_EQ(run.health(back), 60);
    EXPECT_EQ(rounds_of(run, back), 10);
}

TEST(Levels, OneWhoIsDownedOrOutAsALevelEndsStartsTheNextAsIfRevived) {
    Scenario run = hostel();
    const EntityId scout = run.join();
    const EntityId downed = run.join();
    hit_with(run, run.join(), "doom");
    run.edit().seats.respawns_left = 0;
    run.run_until([&] { return run.world().seats.list[2].out; }, 200);
    hit_with(run, downed, "doom");
    run.edit().health.at(scout).points = 1;
    run.edit().bodies.at(scout).position = {25, 0, 25};
    run.run(3);
    EXPECT_EQ(run.health(agent_in(run, 0)), 1);
    EXPECT_FLOAT_EQ(run.health(agent_in(run, 1)), 30);
    EXPECT_FLOAT_EQ(run.health(agent_in(run, 2)), 30);
}

TEST(Credit, AShotInFlightStaysItsShootersWhenTheSeatChangesHands) {
    for (const CommandKind next : {CommandKind::join, CommandKind::autoplay}) {
        Scenario run = hostel();
        const EntityId shooter = run.join("Ada");
        const EntityId enemy = run.add_enemy("dummy", {0, 0, -25});
        run.launch("slow", {0, 1, -23}, {0, 1, -25}, shooter);
        run.command({CommandKind::leave, 0});
        run.command({.kind = next, .name = to_bytes(as_bytes("Next"))});
        run.run_until([&] { return !run.alive(enemy); }, 60);
        EXPECT_EQ(record_named(run, "Ada").kills, 1);
        EXPECT_EQ(record_named(run, "Next").kills, 0);
        EXPECT_EQ(record_named(run, "Next").damage_dealt, 0);
    }
}

TEST(Credit, PastTheRostersLimitNoOneSharesARecord) {
    Scenario run = hostel();
    run.join("Regular");
    const EntityId visitor = run.join("Visitor");
    const EntityId first = run.add_enemy("dummy", {0, 0, -25});
    const EntityId second = run.add_enemy("dummy", {10, 0, -25});
    run.launch("slow", {0, 1, -23}, {0, 1, -25}, visitor);
    // The visitor has played least of those who are gone, and so is the first to be displaced.
    run.edit().roster.players.resize(Roster::most_players, {.human = true, .ticks_played = 100});
    leave_seat(run, 1);
    run.launch("slow", {10, 1, -23}, {10, 1, -25}, join_seat(run, 1, "Late"));
    join_seat(run, 2, "Later");
    run.run_until([&] { return !run.alive(first) && !run.alive(second); }, 60);

    EXPECT_EQ(record_named(run, "Late").kills, 1);
    EXPECT_EQ(record_named(run, "Later").kills, 0);
    EXPECT_EQ(record_named(run, "Regular").kills, 0);
    EXPECT_EQ(run.world().roster.players.size(), Roster::most_players);
    EXPECT_EQ(run.world().roster.displaced, 2);
}

TEST(Credit, AReviverWhoDiesInTheSameTickStillHasTheRevive) {
    Scenario run = hostel();
    const EntityId medic = run.join("Medic");
    const EntityId patient = run.join("Patient");
    run.edit().bodies.at(patient).position = run.position(medic) + Vec3{1, 0, 0};
    hit_with(run, patient, "doom");
    run.controls(medic).buttons.use = true;
    run.run(29);
    ASSERT_TRUE(run.log().revival.empty());
    // Its last tick of bleeding out is the last of the revive.
    run.edit().health.at(medic) = {.bleeding = 1};
    run.run(1);
    ASSERT_FALSE(run.alive(medic));
    EXPECT_EQ(record_named(run, "Medic").revives, 1);
}

TEST(Triggers, OnlyAPlayerSetsOffAnEncounter) {
    Scenario run{"encounter.ambush.tickets = [{ agent = 'dummy' }]",
                 open_floor(),
                 {named("encounter", "a", {20, 0, 20}, "ambush")}};
    const EntityId player = run.add_player({-20, 0, -20});
    run.edit().agents.at(run.add_enemy("dummy", {20, 0, 20})).team = Team::players;
    run.run(5);
    EXPECT_TRUE(run.log().wave.empty());
    run.edit().bodies.at(player).position = {18, 0, 18};
    run.run(1);
    EXPECT_EQ(run.log().wave.size(), 1U);
}

TEST(Handover, ComingBackWithoutTheKeyWhileTheSeatIsKeptMendsNothing) {
    Scenario run = hostel();
    const EntityId first = join_seat(run, 0, "Ada");
    join_seat(run, 1, "Bo");
    hit_with(run, first, "doom");
    run.command({CommandKind::autoplay, 0});
    run.run(1);
    EXPECT_TRUE(run.world().health.at(join_seat(run, 2, "Ada")).downed());
    EXPECT_EQ(run.health(join_seat(run, 3, "Cy")), 100);
}

}  // namespace
}  // namespace sortie::testing
