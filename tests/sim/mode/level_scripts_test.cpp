#include <gmock/gmock.h>

#include "sim/mode/waypoint.hpp"
#include "tests/harness/house.hpp"

namespace sortie::testing {

namespace {

std::vector<std::string> scripts_run(const Scenario& house) {
    std::vector<std::string> names(house.log().level_script.size());
    std::ranges::transform(house.log().level_script, names.begin(),
                           [&](auto id) { return house.stage().content.script.name(id); });
    return names;
}

TEST(LevelScripts, AChainOfEveryEventAndActionRunsInOrder) {
    Scenario house{scripted_stage(
        R"(
        projectile.doom.damage = 1000
        usable.lever = {}
        encounter.one.tickets = [{ agent = "dummy" }]
        objective.pull = { text = "Pull it", goal.use = "lever" }
        match.calm_after = 0.1
        narration.done = { text = "Done", duration = 0.5 }
        [script]
        a = { level = "one", on.trigger = "mat", actions = [{ objective = "pull" }] }
        b = { level = "one", on.use = "lever", after = ["a"], actions = [{ open = "near" }, { move = { enemy = "runner", to = "post" } }] }
        c = { level = "one", on.arrival = "runner", actions = [{ start = "fight" }] }
        d = { level = "one", on.death = "runner", actions = [{ checkpoint = "camp" }] }
        e = { level = "one", on.cleared = "fight", actions = [{ narrate = "done" }] }
        f = { level = "one", after = ["e"], delay = 1, actions = [{ next_level = "two" }] }
        g = { level = "two", delay = 1, actions = [{ win = true }] }
    )",
        two_rooms(),
        {door_at("near", 0), door_at("far", 20), named("trigger", "mat", {-10, 0, 0}),
         named("usable", "lever", {-10, 1, 1}, "lever"),
         named("enemy", "runner", {10, 0, 0}, "dummy"), named("trigger", "post", {-5, 0, -8}),
         named("encounter", "fight", {15, 0, 0}, "one"),
         named("checkpoint", "camp", {-20, 0, 0})})};
    const EntityId player = house.add_player({-10, 0, 0});
    house.run(2);
    EXPECT_EQ(match_status_of(house.world(), house.stage()).waypoint.errand, WaypointTask::use);

    press_use(house, player);
    house.run_until([&] { return !house.log().wave.empty(); }, 600);
    const EntityId runner = placed(house, "enemy", "runner");
    EXPECT_LT(distance(house.position(runner), {-5, 0, -8}), 1.5F);
    slay(house, runner);
    EXPECT_EQ(house.world().score.checkpoints, 1);
    slay(house, house.world().encounter_members.ids()[0]);
    house.run_until([&] { return house.world().score.outcome == Outcome::won; }, 300);

    EXPECT_THAT(scripts_run(house), ::testing::ElementsAre("a", "b", "c", "d", "e", "f", "g"));
    EXPECT_EQ(house.log().narration.size(), 1U);
    EXPECT_NEAR(house.position(agent_in(house, 0)).x, 110, 0.1);
}

TEST(LevelScripts, OneThatRepeatsWaitsForItsTriggerToBeLeft) {
    Scenario house{scripted_stage("script.a = { level = 'one', on.trigger = 'mat', repeat = true }",
                                  open_floor(), {named("trigger", "mat", {})})};
    const EntityId player = house.add_player({});
    for (const float x : {0.0F, 10.0F, 0.0F}) {
        house.edit().bodies.at(player).position.x = x;
        house.run(10);
    }
    EXPECT_EQ(scripts_run(house).size(), 2U);
}

constexpr std::string_view doors = R"(
    projectile.doom.damage = 1000
    agent.watcher.body.speed = 0
    agent.hunter = { senses.hunts = true, brain.fighting_distance = 1 }
    usable.lever = {}
    script.toggle = { level = "one", on.use = "lever", actions = [{ open = "near" }] }
)";

TEST(Doors, AShutOneBlocksBodiesShotsSightAndPathsAndAnOpenOneNone) {
    Scenario house{scripted_stage(
        doors, two_rooms(),
        {door_at("near", 0), door_at("far", 20), named("usable", "lever", {-1, 1, 1}, "lever")})};
    const EntityId player = house.add_player({-3, 0, 0});
    const EntityId watcher = house.add_enemy("watcher", {8, 0, 0});
    const EntityId hunter = house.add_enemy("hunter", {8, 0, -6});
    house.controls(player).move = {1, 0, 0};
    house.launch("doom", {-2, 1, 0}, {8, 1, 0}, player);
    house.run(300);
    EXPECT_LT(house.position(player).x, -0.4F);
    EXPECT_TRUE(house.alive(watcher));
    EXPECT_FALSE(house.world().awareness.at(watcher).visible);
    EXPECT_GT(house.position(hunter).x, 0.5F);

    house.controls(player).move = {};
    press_use(house, player);
    house.edit().bodies.at(player).position.x = -6;
    house.run(300);
    EXPECT_LT(house.position(hunter).x, -1);

    slay(house, hunter);
    house.edit().bodies.at(player).position = {-6, 0, 0};
    house.run(12);
    EXPECT_TRUE(house.world().awareness.at(watcher).visible);
    house.launch("doom", {-2, 1, 0}, {8, 1, 0}, player);
    house.controls(player).move = {1, 0, 0};
    house.run(120);
    EXPECT_FALSE(house.alive(watcher));
    EXPECT_GT(house.position(player).x, 2);
}

TEST(Doors, AnEnemyReroutesWhenOneShutsAndWhoeverIsInTheDoorwayIsPutOut) {
    Scenario house{scripted_stage(
        std::string{doors} + R"(
        script.a = { level = "one", actions = [{ open = "near" }, { open = "far" }] }
        script.b = { level = "one", delay = 1, actions = [{ close = "near" }] }
    )",
        two_rooms(),
        {door_at("near", 0), door_at("far", 20), named("usable", "lever", {-25, 1, 1}, "lever")})};
    house.add_player({-10, 0, 0});
    const EntityId hunter = house.add_enemy("hunter", {12, 0, 0});
    const EntityId loiterer = house.add_enemy("dummy", {0.2F, 0, 1});
    house.run_until([&] { return house.position(hunter).x < 0; }, 900);
    EXPECT_NEAR(house.position(hunter).z, 20, 2);
    EXPECT_GT(house.position(loiterer).x, 0.7F);
}

TEST(Doors, AnArenaGathersThePlayersAndLocksUntilItIsCleared) {
    Scenario house{scripted_stage(
        R"(
        projectile.doom.damage = 1000
        encounter.boss.tickets = [{ agent = "dummy" }]
        [script]
        a = { level = "one", actions = [{ open = "near" }] }
        b = { level = "one", on.trigger = "ring", actions = [{ gather = "inside" }, { close = "near" }, { start = "boss" }] }
        c = { level = "one", on.cleared = "boss", actions = [{ open = "near" }] }
        d = { level = "one", on.trigger = "exit", actions = [{ win = true }] }
    )",
        two_rooms(),
        {door_at("near", 0), door_at("far", 20), named("trigger", "ring", {6, 0, 0}),
         named("checkpoint", "inside", {5, 0, 0}), named("encounter", "boss", {20, 0, -20}, "boss"),
         named("trigger", "exit", {-25, 0, 25})})};
    const EntityId leader = house.add_player({-3, 0, 0});
    const EntityId straggler = house.add_player({-20, 0, -20});
    house.controls(leader).move = {1, 0, 0};
    house.run_until([&] { return house.cues(CueKind::door_shut) == 1; }, 200);
    EXPECT_LT(distance(house.position(straggler), {5, 0, 0}), 4);

    house.controls(leader).move = {-1, 0, 0};
    house.run(200);
    EXPECT_GT(house.position(leader).x, 0.4F);
    slay(house, house.world().encounter_members.ids()[0]);
    house.run(60);
    EXPECT_LT(house.position(leader).x, -1);
}

Scenario library() {
    return Scenario{scripted_stage(
        R"(
        agent.lookout = {}
        usable.book = { cooldown = 0 }
        narration = { first = { duration = 2 }, second = { duration = 2 } }
        script.a = { level = "one", on.use = "book", repeat = true, actions = [{ narrate = "first" }] }
        script.b = { level = "one", on.trigger = "mat", actions = [{ narrate = "second" }] }
    )",
        open_floor(),
        {named("usable", "book", {0, 1, 1}, "book"), named("trigger", "mat", {20, 0, 0})})};
}

TEST(Narration, ItLocksItsPlayerAloneAndASilentClientIsStillReleased) {
    Scenario house = library();
    const EntityId reader = house.add_player({});
    const EntityId other = house.add_player({0, 0, -10});
    press_use(house, reader);
    ASSERT_EQ(house.log().narration.size(), 1U);
    EXPECT_EQ(house.stage().content.narration.name(*house.log().narration[0].def), "first");

    house.controls(reader).move = house.controls(other).move = {-1, 0, 0};
    house.run(110);
    EXPECT_EQ(house.position(reader).x, 0);
    EXPECT_LT(house.position(other).x, -5);
    house.run(30);
    EXPECT_LT(house.position(reader).x, -0.5F);
}

TEST(Narration, TheClientCanEndItAndAnotherWaitsUntilThen) {
    Scenario house = library();
    const EntityId reader = house.add_player({});
    press_use(house, reader);
    house.add_player({20, 0, 0});
    house.run(30);
    EXPECT_EQ(house.log().narration.size(), 1U);

    house.controls(reader).buttons.proceed = true;
    house.run(3);
    ASSERT_EQ(house.log().narration.size(), 2U);
    EXPECT_EQ(house.log().narration[1].seat, 1);
}

TEST(Narration, NeitherItsObjectNorItsTriggerWorksInCombat) {
    Scenario house = library();
    const EntityId reader = house.add_player({});
    house.add_enemy("lookout", {0, 0, -8});
    house.run(10);
    house.add_player({20, 0, 0});
    press_use(house, reader);
    EXPECT_TRUE(house.log().use.empty());
    EXPECT_TRUE(house.log().narration.empty());
}

TEST(Placers, FacingPatrolAndOverridesSurviveABakeAndASave) {
    const auto stage = scripted_stage(R"(
        agent.guard = { weapons = ["club"], senses.sight_range = 0 }
        weapon = { club.projectile = "dart", bow.projectile = "dart" }
        projectile.dart.damage = 30
        item.key = {}
        alert.sleepy = {}
    )",
                                      open_floor(),
                                      {{.kind = "enemy",
                                        .name = "sentry",
                                        .definition = "guard",
                                        .position = {5, 0, 5},
                                        .yaw = 135,
                                        .weapon = "bow",
                                        .item = "key",
                                        .alert = "sleepy",
                                        .health_scale = 3},
                                       {.kind = "enemy",
                                        .name = "walker",
                                        .definition = "guard",
                                        .group = "round",
                                        .position = {8, 0, 5}},
                                       named("patrol", "near", {6, 0, 6}),
                                       named("patrol", "round", {-20, 0, 5})});
    Scenario house{stage};
    const EntityId sentry = placed(house, "enemy", "sentry");
    house.strike(sentry, "dart");
    house.run(1200);

    const Content& content = stage->content;
    EXPECT_LT(distance(house.position(sentry), {5, 0, 5}), 1);
    EXPECT_NEAR(house.world().sights.at(sentry).aim.yaw.degrees(), 135, 0.1);
    EXPECT_EQ(content.weapon.name(*house.arsenal(sentry).in_hand().weapon), "bow");
    EXPECT_EQ(house.world().pockets.at(sentry).items.size(), 1U);
    EXPECT_EQ(content.alert.name(*house.world().awareness.at(sentry).profile), "sleepy");
    EXPECT_EQ(house.health(sentry), 90);
    EXPECT_LT(distance(house.position(placed(house, "enemy", "walker")), {-20, 0, 5}), 1);
}

}  // namespace

}  // namespace sortie::testing
