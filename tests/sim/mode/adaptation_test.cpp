#include "sim/mode/adaptation.hpp"

#include <cmath>

#include <gmock/gmock.h>

#include "tests/harness/house.hpp"
#include "tests/harness/replays.hpp"

namespace sortie::testing {

namespace {

TEST(Performance, AStepInDamageIsFollowedExponentiallyAndTheMultiplierIsClamped) {
    const AdaptationRules rules{.strength = 1};
    PlayerModel model;
    for (int interval = 1; interval <= 100; ++interval) {
        model.sample = {.dealt = 100, .fell = true};
        update_performance(model, rules);
        ASSERT_NEAR(model.dealing, 100 * (1 - std::pow(0.95, interval)), 1e-3);
        ASSERT_NEAR(model.falling, 1 - std::pow(0.99, interval), 1e-5);
    }
    for (const auto& [sample, limit] :
         {std::pair{Sample{.dealt = 1000}, 0.75F}, {Sample{.taken = 1000}, 1.5F}}) {
        model.sample = sample;
        for (int interval = 0; interval < 300; ++interval) update_performance(model, rules);
        EXPECT_EQ(model.multiplier, limit);
    }
}

constexpr std::string_view sparring = R"(
    agent.soldier.health.points = 10000
    agent.lookout = { health.points = 10000, body.speed = 0 }
    agent.carrier = { senses.sight_range = 0, death.loot = "pockets" }
    projectile = { dart.damage = 10, doom.damage = 1000, maim.damage = 9000 }
    adaptation = { strength = 1, interval = 0.1 }
    hint.dash.mechanic = "dash"
    item = { medkit.health = 1, trinket = {} }
    loot.pockets.choices = [{ item = "medkit" }, { item = "trinket", weight = 4 }]
    difficulty.hard = { enemy_damage = 2, enemy_health = 5 }
)";

TEST(Performance, ItScalesWhatThatPlayerDealsAndNothingElseAndAnIdleOneStaysPut) {
    Scenario arena{sparring};
    const EntityId struggling = arena.add_player({});
    const EntityId idle = arena.add_player({0, 0, 20});
    const EntityId enemy = arena.add_enemy("lookout", {-10, 0, 10});
    for (int round = 0; round < 100; ++round) {
        arena.controls(struggling).move = {0, 0, round % 2 == 0 ? 0.1F : -0.1F};
        for (const EntityId player : {struggling, idle})
            arena.strike(player, "dart", {-1, 0, 0}, enemy);
        arena.run(6);
    }
    EXPECT_EQ(arena.health(struggling), 9000);
    EXPECT_EQ(arena.world().seats.list[1].model.multiplier, 1);

    arena.strike(enemy, "dart", {-1, 0, 0}, struggling);
    arena.run(1);
    EXPECT_EQ(arena.health(enemy), 10'000 - 15);
    arena.strike(enemy, "dart", {-1, 0, 0}, idle);
    arena.run(1);
    EXPECT_EQ(arena.health(enemy), 10'000 - 25);
}

TEST(Hints, OnlyThePlayerWhoNeglectsAMechanicGetsOneAndThenNotAgainForAWhile) {
    Scenario arena{sparring};
    const EntityId dasher = arena.add_player({});
    const EntityId plodder = arena.add_player({0, 0, 20});
    arena.add_enemy("lookout", {-10, 0, 10});
    arena.controls(dasher) = {.fire = true, .buttons = {.dash = true}};
    arena.controls(plodder) = {.fire = true};
    // Neglect passes a half after 69 intervals.
    arena.run(6 * 67);
    EXPECT_TRUE(arena.log().hint.empty());
    arena.run(6 * 60);
    ASSERT_EQ(arena.log().hint.size(), 1U);
    EXPECT_EQ(arena.log().hint[0].seat, 1);
}

TEST(Drops, WhatAPlayerNeedsIsLikelier) {
    const auto share_of_medkits = [](bool wounded) {
        constexpr int kills = 600;
        Scenario arena{sparring};
        const EntityId player = arena.add_player({-20, 0, -20});
        if (wounded) arena.strike(player, "maim");
        arena.run(600);
        for (int i = 0; i < kills; ++i)
            arena.strike(
                arena.add_enemy("carrier", {static_cast<float>(i % 25) * 2 - 22, 0,
                                            std::floor(static_cast<float>(i) / 25) * 1.5F - 10}),
                "doom", {-0.6F, 0, 0});
        arena.run(1);
        EXPECT_EQ(std::ssize(arena.log().drop), kills);
        return static_cast<double>(
                   std::ranges::count(arena.log().drop, MaybeId<ItemDef>::of({0}), &Pickup::item)) /
               kills;
    };
    EXPECT_NEAR(share_of_medkits(false), 1.0 / 5, 0.05);
    EXPECT_NEAR(share_of_medkits(true), 4.6 / 8.6, 0.06);  // A need of 0.9 adds 3.6 to the weight.
}

TEST(Difficulty, AChangeTakesEffectAtOnce) {
    Scenario arena{sparring};
    const EntityId player = arena.add_player({});
    const EntityId enemy = arena.add_enemy("lookout", {10, 0, 0});
    arena.command({.kind = CommandKind::difficulty, .choice = 1});
    arena.command({.kind = CommandKind::difficulty, .choice = 2});
    arena.strike(player, "dart", {-1, 0, 0}, enemy);
    arena.strike(enemy, "dart", {-1, 0, 0}, player);
    arena.run(1);
    EXPECT_EQ(arena.health(player), 10'000 - 20);
    EXPECT_EQ(arena.health(enemy), 10'000 - 2);
    EXPECT_EQ(arena.log().bad_command.size(), 1U);
}

TEST(Difficulty, TheSettingAndAChangeAreInTheReplay) {
    const auto stage = built_in_stage();
    const auto id_of = [&](const char* name) {
        return MaybeId<DifficultyDef>::of(stage->content.difficulty.require(name, ""));
    };
    const auto result_after = [&](Ticks ticks) {
        const ReplayVerdict verdict =
            verify(record({stage, {.difficulty = id_of("easy")}}, ticks, [&](Ticks tick) {
                return tick == 100 ? std::vector<Command>{{.kind = CommandKind::difficulty,
                                                           .choice = id_of("hard").raw}}
                                   : four_on_autoplay(tick);
            }));
        EXPECT_EQ(verdict.status, ReplayStatus::ok);
        return verdict.result.value_or(MatchResult{});
    };
    EXPECT_EQ(result_after(100).difficulty, "easy");
    EXPECT_FALSE(result_after(100).roster.difficulty_changed);
    EXPECT_EQ(result_after(200).difficulty, "hard");
    EXPECT_TRUE(result_after(200).roster.difficulty_changed);
}

}  // namespace

}  // namespace sortie::testing
