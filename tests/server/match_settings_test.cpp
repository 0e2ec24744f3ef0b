#include "hosted.hpp"
#include "server/result_json.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr std::string_view tunable_game = R"(
    loadout = { scout = {}, medic = {} }
    [variable]
    goal = { type = "integer", seen_by = "all" }
    boss = { type = "entity" }
    flags = { type = "bool", list = 2, default = [true] }
    home = { type = "position", default = [1, 2, 3] }
    motto = { type = "text", scope = "player", default = "on" }
)";

TEST(MatchSettings, ParamsReachEveryMatchAndAReloadThatLacksTheirVariableIsRefused) {
    Hosted hosted{stage_of(tunable_game),
                  {.matches = 3, .setup = {.params = {"goal=5"}}, .bot_loadouts = {"scout"}}};
    Server& server = hosted.game.server();
    const auto goal_in = [&](const char* match) {
        const Player& player = hosted.join({}, asking({.match = match}));
        return player.client.round()->game().variable("goal").at(0).integer;
    };
    EXPECT_EQ(goal_in("first"), 5);
    EXPECT_THAT([&] { server.replace_stage(stage_of("loadout.scout = {}")); },
                ThrowsMessage<InputError>(HasSubstr("variable 'goal'")));
    EXPECT_THAT([&] { server.replace_stage(stage_of("variable.goal.type = 'integer'")); },
                ThrowsMessage<InputError>(HasSubstr("loadout 'scout'")));
    EXPECT_EQ(goal_in("second"), 5);
    server.replace_stage(stage_of(std::string{tunable_game} + "added.type = 'text'"));
    EXPECT_EQ(goal_in("third"), 5);
}

TEST(MatchSettings, AJoinThatAsksForAnUnknownLoadoutIsToldSo) {
    Hosted hosted{stage_of(tunable_game)};
    Client& client = hosted.join({}, asking({.loadout = "wizard"})).client;
    EXPECT_EQ(client.connector().refusal(), Refusal::no_such_loadout);
    EXPECT_THAT(client.why_closed(), HasSubstr("loadout that the server's pack lacks: 'wizard'"));
    EXPECT_THROW(hosted.join({}, asking({.loadout = "a\nb"})), InputError);
}

TEST(MatchSettings, ATokensLoadoutWinsEvenIfItNamesNone) {
    const KeyPair backend = KeyPair::generate();
    ServerOptions options;
    options.listener.token_key = backend.public_key;
    Hosted hosted{stage_of(tunable_game), options};
    const auto loadout_given = [&](const char* id, const char* claim) {
        ClientOptions client = asking({.loadout = "scout"});
        client.dial.token = issue_token({id, "", claim, unix_time() + 3600}, backend);
        return hosted.seat_of(hosted.join({}, client)).loadout;
    };
    const auto medic = loadout_given("a", "medic");
    EXPECT_EQ(hosted.match().content().loadout.name(*medic), "medic");
    EXPECT_FALSE(loadout_given("b", ""));
}

TEST(MatchSettings, AResultHasTheVariablesTheParamsAndEachPlayersLoadout) {
    Hosted hosted{stage_of(tunable_game), {.setup = {.params = {"goal=5"}}}};
    hosted.join({}, asking({.name = "Ada", .loadout = "medic"}));
    hosted.join({}, asking({.name = "Bob"}));
    const Json result = result_json(result_of(hosted.match()));
    EXPECT_EQ(one_line(result["variables"]),
              R"({"boss":null,"flags":[true],"goal":5,"home":[1.0,2.0,3.0]})");
    EXPECT_EQ(one_line(result["params"]), R"({"goal":5})");
    EXPECT_EQ(result["script_errors"], 0);
    EXPECT_EQ(result["players"][0]["loadout"], "medic");
    EXPECT_TRUE(result["players"][1]["loadout"].is_null());
    EXPECT_EQ(one_line(result["players"][1]["variables"]), R"({"motto":"on"})");
    EXPECT_TRUE(hosted.replays_verify());
}

}  // namespace
}  // namespace sortie::testing
