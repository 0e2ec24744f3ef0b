#include <sstream>

#include <gmock/gmock.h>

#include "shared/rules/version.hpp"
#include "sim/replay/saved_game.hpp"
#include "sim/state/save.hpp"
#include "sim/state/world_hash.hpp"
#include "tests/harness/house.hpp"
#include "tests/harness/replays.hpp"
#include "tests/support/errors.hpp"

namespace sortie::testing {

namespace {

using ::testing::HasSubstr;

constexpr std::string_view trek = R"(
    match = { respawns = 0, restarts = 1, respawn_delay = 0.5 }
    agent.soldier.weapons = ["gun"]
    weapon = { gun = { projectile = "doom", magazine = 10, reserve = 10 }, bow.projectile = "doom" }
    projectile = { doom.damage = 1000, graze.damage = 40 }
    loadout.archer.weapons = ["bow"]
    [script]
    a = { level = "one", on.death = "first", actions = [{ open = "near" }, { checkpoint = "camp" }] }
    b = { level = "one", on.death = "second", actions = [{ open = "far" }] }
    c = { level = "one", on.trigger = "exit", actions = [{ next_level = "two" }] }
)";

std::shared_ptr<const Stage> trek_stage(int* loads = nullptr) {
    return scripted_stage(
        trek, two_rooms(),
        {named("player_spawn", "", {-20, 0, 0}), door_at("near", 0), door_at("far", 20),
         named("enemy", "first", {-10, 0, 10}, "dummy"),
         named("enemy", "second", {10, 0, 10}, "dummy"), named("checkpoint", "camp", {10, 0, -10}),
         named("trigger", "exit", {25, 0, 25})},
        loads);
}

/// One player, who has fired a round and reached the checkpoint.
Scenario at_the_camp() {
    Scenario run{trek_stage()};
    const EntityId player = run.join("Ada");
    run.edit().arsenals.at(player).in_hand().loaded = 9;
    slay(run, placed(run, "enemy", "first"));
    return run;
}

TEST(Checkpoints, AWipedTeamRestartsFromTheLastOneUntilItsRestartsAreSpent) {
    Scenario run = at_the_camp();
    slay(run, placed(run, "enemy", "second"));
    ASSERT_EQ(run.world().story.plot.shut_doors, 0);
    slay(run, agent_in(run, 0));
    const Tick wiped = run.world().now;
    run.run_until([&] { return agent_in(run, 0).raw != 0; }, 40);

    EXPECT_GT(run.world().now, wiped + 25);
    EXPECT_EQ(run.world().score.restarts, 1);
    EXPECT_LT(distance(run.position(agent_in(run, 0)), {10, 0, -10}), 1);
    EXPECT_EQ(run.arsenal(agent_in(run, 0)).in_hand().loaded, 9);
    EXPECT_FALSE(run.alive(placed(run, "enemy", "first")));
    EXPECT_TRUE(run.alive(placed(run, "enemy", "second")));
    EXPECT_EQ(run.world().story.plot.shut_doors, 0b10);

    slay(run, agent_in(run, 0));
    EXPECT_EQ(run.log().ending, std::vector{Outcome::lost});
}

TEST(Checkpoints, OneBringsBackAPlayerWhoWasOut) {
    Scenario run{trek_stage()};
    run.join();
    slay(run, run.join());
    run.run(60);
    ASSERT_FALSE(agent_in(run, 1));
    slay(run, placed(run, "enemy", "first"));
    EXPECT_TRUE(agent_in(run, 1));
}

TEST(Levels, PlayersAreCarriedOnAndASecondMatchLoadsNothing) {
    int loads = 0;
    const auto stage = trek_stage(&loads);
    EXPECT_EQ(loads, 1);
    for (int match = 0; match < 2; ++match) {
        Scenario run{stage};
        const EntityId before = run.join("Ada", 1);
        run.strike(before, "graze");
        run.run(2);
        run.edit().bodies.at(before).position = {25, 0, 25};
        run.run(3);

        const EntityId after = agent_in(run, 0);
        EXPECT_NE(after, before);
        EXPECT_NEAR(run.position(after).x, 110, 0.1);
        EXPECT_EQ(run.health(after), 60);
        EXPECT_EQ(stage->content.weapon.name(*run.arsenal(after).in_hand().weapon), "bow");
        EXPECT_EQ(loads, 2);
    }
    Scenario late{std::make_shared<Stage>(stage->campaign, LevelId::of({1}))};
    EXPECT_NEAR(late.position(late.join()).x, 110, 0.1);
    EXPECT_EQ(loads, 2);
}

std::string saved(const Match& match) {
    return std::string{as_text(frame_saved_game(save_game(match)))};
}

LoadedGame load(const std::string& file) {
    std::istringstream stream{file};
    return load_game(stream);
}

TEST(SavedGames, OneHoldsItsPackAndLevelsAndGoesOnExactly) {
    Scenario run = at_the_camp();
    const LoadedGame game = load(saved(run.match()));
    EXPECT_EQ(hash_world(game.world), run.match().hash());

    Match resumed{game.stage, game.world};
    resumed.edit().bodies.at(agent_in(run, 0)).position = {25, 0, 25};
    resumed.step();
    EXPECT_EQ(result_of(resumed).level, "two");
    EXPECT_TRUE(result_of(resumed).resumed);
}

TEST(SavedGames, OneOfOlderRulesThatCannotBeSteppedGoesOnFromItsCheckpointAndANewerIsRefused) {
    Scenario run = at_the_camp();
    slay(run, placed(run, "enemy", "second"));
    run.edit().intents.clear();
    const auto under = [&](std::uint32_t version) {
        return forge(
            saved(run.match()),
            [&](Chunk& chunk) {
                if (auto* start = std::get_if<StartChunk>(&chunk)) start->rules_version = version;
            },
            FileKind::save);
    };
    const LoadedGame game = load(under(rules_version - 1));
    EXPECT_TRUE(game.from_checkpoint);
    Match resumed{game.stage, game.world};
    resumed.step();
    const EntityId player = resumed.world().seats.list[0].agent;
    EXPECT_LT(distance(resumed.world().bodies.at(player).position, {10, 0, -10}), 1);
    EXPECT_EQ(resumed.world().arsenals.at(player).in_hand().loaded, 9);
    EXPECT_EQ(resumed.world().story.plot.shut_doors, 0b10);

    EXPECT_THAT(error_from([&] { load(under(rules_version + 1)); }), HasSubstr("upgrade Sortie"));
}

TEST(SavedGames, AnImpossibleWorldIsRefusedBeforeItIsStepped) {
    const std::string file = saved(at_the_camp().match());
    const std::vector<void (*)(World&)> spoilers{
        [](World& world) { world.agents.rows()[0].def.raw = 999; },
        [](World& world) { world.brains.rows()[0].nodes[0].cursor = 999; },
        [](World& world) { world.engagements.rows()[0].attack = -1; },
        [](World& world) { world.history.newest = 999; },
        [](World& world) { world.bodies.rows()[0].position.x = 1e20F; },
        [](World& world) { world.roster.players.clear(); },
        [](World& world) { world.story.plot.scripts.clear(); },
        [](World& world) { world.intents.clear(); }};
    for (const auto spoil : spoilers) {
        const std::string spoiled = forge(
            file,
            [&](Chunk& chunk) {
                auto* keyframe = std::get_if<KeyframeChunk>(&chunk);
                if (!keyframe) return;
                World world = load_world(keyframe->state);
                spoil(world);
                keyframe->state = save_world(world);
            },
            FileKind::save);
        EXPECT_THAT(error_from([&] { load(spoiled); }), HasSubstr("impossible"));
    }
    EXPECT_THAT(error_from([&] { load(file.substr(0, file.size() - 1)); }), HasSubstr("cut short"));
}

}  // namespace

}  // namespace sortie::testing
