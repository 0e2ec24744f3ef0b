#include <fstream>

#include <gmock/gmock.h>

#include "hosted.hpp"
#include "server/result_json.hpp"
#include "shared/net/transport/token.hpp"
#include "sim/replay/saved_game.hpp"
#include "tests/harness/house.hpp"
#include "tests/harness/replays.hpp"
#include "tests/support/errors.hpp"

namespace sortie::testing {

namespace {

using ::testing::HasSubstr;

constexpr std::string_view short_run = R"(
    agent.soldier.weapons = ["gun"]
    weapon = { gun.projectile = "p", bow.projectile = "p" }
    projectile.p = {}
    loadout.archer.weapons = ["bow"]
    narration.welcome = { text = "Welcome", duration = 60 }
    [script]
    a = { level = "one", on.trigger = "mat", actions = [{ open = "near" }, { checkpoint = "camp" }] }
    b = { level = "one", on.trigger = "exit", actions = [{ next_level = "two" }] }
    c = { level = "one", on.trigger = "shrine", actions = [{ narrate = "welcome" }] }
    d = { level = "two", delay = 1, actions = [{ win = true }] }
)";

std::shared_ptr<const Stage> corridor() {
    return scripted_stage(
        short_run, two_rooms(),
        {named("player_spawn", "", {-6, 0, 0}), door_at("near", 0), door_at("far", 20),
         named("trigger", "mat", {-20, 0, 0}), named("checkpoint", "camp", {-10, 0, 0}),
         named("trigger", "exit", {10, 0, 0}), named("trigger", "shrine", {-6, 0, -10})});
}

void walk(Player& player, Vec3 way) {
    player.script = [way](const Round& /*round*/) { return Controls{.move = way}; };
}

ClientOptions called(const std::string& name) {
    ClientOptions options;
    options.dial.request.name = name;
    return options;
}

TEST(ServedRun, AClientPredictsAShutDoorAndGoesOnToTheNextLevelAndTheResultFileIsTheVerifiedOne) {
    const KeyPair backend = KeyPair::generate();
    ServerOptions options;
    options.listener.token_key = backend.public_key;
    Hosted hosted{corridor(), options};
    const auto with_loadout = [&](const char* loadout) {
        ClientOptions client = called("Zoë \"<b>\"");
        client.dial.token = issue_token({"p-17", "ours", loadout, unix_time() + 3600}, backend);
        return client;
    };
    Client& wizard = hosted.join({}, with_loadout("wizard")).client;
    EXPECT_EQ(wizard.connector().refusal(), Refusal::bad_token);
    EXPECT_THAT(wizard.why_closed(), HasSubstr("loadout that the server's pack lacks: 'wizard'"));
    EXPECT_THAT(hosted.join().client.why_closed(), HasSubstr("missing or not valid"));
    Player& player = hosted.join(round_trip(100ms), with_loadout("archer"));
    EXPECT_EQ(hosted.game.server().rooms().front().name(), "ours");

    walk(player, {1, 0, 0});
    hosted.game.run(3s);
    const Round& round = *player.client.round();
    EXPECT_NEAR(round.self().body.position.x, -0.5, 0.05);
    EXPECT_EQ(round.content().weapon.name(*round.self().arsenal.in_hand().weapon), "bow");
    EXPECT_EQ(player.client.stats().corrections, 0);

    walk(player, {-1, 0, 0});
    ASSERT_TRUE(
        hosted.game.run_until([&] { return round.briefing().standing.shut_doors == 0b10; }, 5s));
    walk(player, {1, 0, 0});
    ASSERT_TRUE(hosted.game.run_until(
        [&] {
            return player.client.round() && player.client.round()->self().body.position.x > 100;
        },
        10s));
    ASSERT_TRUE(
        hosted.game.run_until([&] { return hosted.world().score.outcome == Outcome::won; }, 3s));

    const Json derived = result_json(verify(hosted.replays().at(0)).result.value_or(MatchResult{}));
    EXPECT_EQ(derived["outcome"], "won");
    EXPECT_EQ(derived["autoplay"], false);
    EXPECT_EQ(derived["players"][0]["id"], "p-17");
    const auto file =
        std::find_if(std::filesystem::directory_iterator{hosted.record_folder()}, {},
                     [](const auto& entry) { return entry.path().extension() == ".json"; });
    EXPECT_EQ(Json::parse(std::ifstream{file->path()}), derived);
}

TEST(ServedRun, AClientIsLockedByANarrationUntilItProceeds) {
    Hosted hosted{corridor()};
    Player& player = hosted.join(round_trip(100ms));
    walk(player, {0, 0, -1});
    hosted.game.run(5s);
    EXPECT_TRUE(player.client.round()->briefing().standing.narration.def);
    EXPECT_GT(player.client.round()->self().body.position.z, -8);
    player.script = [](const Round& /*round*/) {
        return Controls{.move = {0, 0, -1}, .buttons = {.proceed = true}};
    };
    hosted.game.run(2s);
    EXPECT_LT(player.client.round()->self().body.position.z, -14);
}

TEST(ServedRun, ASavedGameWaitsForItsPlayersAndGivesEachTheirOwnAgent) {
    const TemporaryFolder folder;
    std::array<EntityId, 2> agents;
    {
        Hosted hosted{corridor(), {.save_file = folder / "run.save"}};
        Player& ada = hosted.join({}, called("Ada"));
        Player& bo = hosted.join({}, called("Bo"));
        walk(bo, {0, 0, 1});
        hosted.game.run(1s);
        agents = {hosted.seat_of(ada).agent, hosted.seat_of(bo).agent};
        for (Player* player : {&ada, &bo}) {
            player->client.disconnect();
            hosted.game.run(1s);
        }
        EXPECT_TRUE(hosted.game.server().rooms().empty());
        EXPECT_EQ(hosted.seat_of(hosted.join({}, called("Bo"))).agent, agents[1]);
        hosted.game.server().shut_down();
    }
    std::ifstream stream{folder / "run.save", std::ios::binary};
    const LoadedGame saved = load_game(stream);
    Hosted hosted{built_in_stage()};
    hosted.game.server().resume(saved);
    hosted.game.run(120s);
    EXPECT_EQ(hosted.seat_of(hosted.join({}, called("Bo"))).agent, agents[1]);
    EXPECT_LT(hosted.world().now, saved.world.now + 30);
    EXPECT_EQ(hosted.join({}, called("Cy")).client.round()->seat(), 2);
    EXPECT_EQ(hosted.seat_of(hosted.join({}, called("Ada"))).agent, agents[0]);
    EXPECT_TRUE(hosted.replays_verify());
}

TEST(ServedRun, ANewPackIsForNewMatchesOnly) {
    Hosted hosted{stage_of("agent.soldier.health.points = 50"),
                  {.matches = 2, .setup = {.seats = 1}}};
    const Player& early = hosted.join();
    EXPECT_THAT(
        error_from([&] { hosted.game.server().replace_stage(stage_of("match.tick_rate = 30")); }),
        HasSubstr("tick_rate"));
    hosted.game.server().replace_stage(stage_of("agent.soldier.health.points = 70"));
    const Player& late = hosted.join();
    hosted.game.run(1s);
    EXPECT_EQ(early.client.round()->self().health, 50);
    EXPECT_EQ(late.client.round()->self().health, 70);
}

TEST(ServedRun, AutoplayThatTakesBackABotsSeatPlaysForItself) {
    Hosted hosted{stage_of(""), {.setup = {.seats = 1}, .bots = 1}};
    Player& player = hosted.join();
    hosted.game.run(1s);
    const Seat& seat = hosted.world().seats.list[0];
    const EntityId agent = seat.agent;
    ASSERT_TRUE(hosted.world().roster.players.at(seat.record).human);
    const std::uint16_t record = seat.record;
    player.client.disconnect();
    hosted.game.run(1s);
    EXPECT_EQ(seat.control, Control::autoplay);
    EXPECT_EQ(seat.agent, agent);
    EXPECT_NE(seat.record, record);
    EXPECT_EQ(hosted.world().roster.players.at(record).ticks_on_autoplay, 0);
}

TEST(ServedRun, BotsMakeTheirWayThroughTheBuiltInGame) {
    Hosted hosted{built_in_stage(),
                  {.setup = {.difficulty = MaybeId<DifficultyDef>::of(
                                 built_in_stage()->content.difficulty.require("easy", ""))},
                   .view_track = false}};
    for (int bot = 0; bot < 2; ++bot) hosted.join_as_bot(round_trip(60ms));
    EXPECT_TRUE(hosted.game.run_until(
        [&] { return hosted.world().score.outcome != Outcome::running; }, 1200s));
    EXPECT_EQ(result_of(hosted.match()).level, "crucible");
    EXPECT_EQ(hosted.world().score.outcome, Outcome::won);
    EXPECT_FALSE(hosted.world().roster.by_autoplay);
}

TEST(ManyMatches, AFaultEndsItsOwnMatchAloneAndLeavesItsReplay) {
    Hosted hosted{stage_of(""), {.matches = 2, .setup = {.seats = 1}}};
    Player& unlucky = hosted.join();
    const Player& other = hosted.join();
    hosted.game.run(1500ms);
    const Tick whole = hosted.world().now;
    hosted.match().edit().intents.clear();
    hosted.game.run(1s);

    EXPECT_EQ(unlucky.client.state(), ClientState::closed);
    EXPECT_EQ(other.client.state(), ClientState::playing);
    EXPECT_EQ(hosted.game.server().counters().match_faults, 1U);
    EXPECT_THAT(hosted.log, HasSubstr("match 1 with seed 1 failed"));
    std::map<ReplayStatus, Tick> ticks;
    for (const std::string& replay : hosted.replays())
        ticks[verify(replay).status] = verify(replay).ticks;
    EXPECT_EQ(ticks.at(ReplayStatus::truncated), whole);
    EXPECT_GT(ticks.at(ReplayStatus::ok), whole);
}

TEST(Draining, PlayersAreToldAndMayFinishButNoOneNewComes) {
    Hosted hosted{stage_of("")};
    std::string heard;
    const Player& player = hosted.join(
        {}, {.callbacks = {.announcement = [&](const std::string& text) { heard = text; }}});
    Server& server = hosted.game.server();
    server.drain(10s);
    EXPECT_EQ(hosted.join().client.connector().refusal(), Refusal::draining);
    hosted.game.run(9s);
    EXPECT_EQ(heard, "The server stops in 10 seconds.");
    EXPECT_EQ(player.client.state(), ClientState::playing);
    EXPECT_FALSE(server.is_drained());
    hosted.game.run(1s);
    EXPECT_TRUE(server.is_drained());
}

}  // namespace

}  // namespace sortie::testing
