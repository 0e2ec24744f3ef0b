#include "hosted.hpp"
#include "server/declined.hpp"
#include "shared/core/parse_json.hpp"
#include "tests/support/errors.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view won_at_once = "furnish.encounters = ['none']\nencounter.none = {}";

MatchRequest request_from(std::string_view json) {
    return read_match_request(parse_json(json));
}

Json ended_as(Server& server, const char* name) {
    const EndedMatch* ended = server.ended().find(name);
    return ended ? ended->json() : Json::object();
}

TEST(MadeMatches, ItsSettingsAreItsSetUpAndNoOperatorsChange) {
    Hosted hosted{scripted_stage(R"(
        difficulty.hard = {}
        variable.goal.type = "integer"
        variable.kept.type = "integer"
        variable.posts = { type = "position", list = 2 }
    )",
                                 open_floor(), {Marker{.kind = "player_spawn"}}),
                  {.setup = {.params = {"goal=1", "kept=2"}}}};
    Server& server = hosted.game.server();
    ASSERT_TRUE(
        server.make_match(request_from(R"({"name": "m", "level": "two", "seed": 9, "seats": 2,
        "difficulty": "hard", "params": {"goal": 5, "posts": [[1, 2, 3], [4, 5, 6]]}})")));
    hosted.game.run(5s);
    EXPECT_EQ(hosted.world().now, 0);
    hosted.join({}, asking({.match = "m"}));
    EXPECT_EQ(hosted.world().seats.list.size(), 2U);
    server.end_match(server.rooms().front());

    Json result = ended_as(server, "m")["result"];
    EXPECT_EQ(one_line(result["params"]),
              R"({"kept":2,"goal":5,"posts":[[1.0,2.0,3.0],[4.0,5.0,6.0]]})");
    EXPECT_EQ(one_line({result["seed"], result["level"], result["difficulty"], result["operator"],
                        result["difficulty_changed"]}),
              R"([9,"two","hard",false,false])");
    EXPECT_TRUE(hosted.replays_verify());
}

TEST(MadeMatches, ItEndsWhenItIsWonAndItsNameIsKeptForTenMinutes) {
    Hosted hosted{stage_of(won_at_once)};
    Server& server = hosted.game.server();
    server.make_match({.name = "m"});
    Player& player = hosted.join({}, asking({.match = "m"}));
    hosted.game.run(4s);
    EXPECT_EQ(player.client.connector().close_reason(), CloseReason::match_ended);
    EXPECT_EQ(ended_as(server, "m")["result"]["outcome"], "won");
    EXPECT_THAT(hosted.join({}, asking({.match = "m"})).client.why_closed(),
                HasSubstr("has ended"));
    EXPECT_FALSE(server.make_match({.name = "m"}));
    EXPECT_THROW(server.make_match({.name = "m", .seed = 2}), Declined);

    server.update(server.now() + EndedMatches::kept_for);
    EXPECT_TRUE(server.make_match({.name = "m", .seed = 2}));
}

TEST(MadeMatches, OneThatRestartsKeepsItsSettingsAndTakesTheNextSeed) {
    Hosted hosted{stage_of(won_at_once)};
    hosted.game.server().make_match({.name = "m", .seed = 40, .seats = 1, .restarts = true});
    const Player& player = hosted.join({}, asking({.match = "m"}));
    hosted.game.run(4s);
    EXPECT_EQ(player.client.state(), ClientState::playing);
    EXPECT_EQ(hosted.world().run.seed, 41U);
    EXPECT_EQ(hosted.world().seats.list.size(), 1U);
}

TEST(MadeMatches, ItOutlastsItsFirstPlayerUntilItsWaitIsOverOrAllHaveCome) {
    Hosted hosted{stage_of(""), {.matches = 3, .match_wait = 10s}};
    Server& server = hosted.game.server();
    for (const char* name : {"all", "some", "none"}) server.make_match({.name = name, .seats = 2});
    const auto visit = [&](const char* match, const char* name) {
        Player& player = hosted.join({}, asking({.name = name, .match = match}));
        hosted.game.run(500ms);
        player.client.disconnect();
        hosted.game.run(500ms);
    };
    visit("some", "Ada");
    visit("all", "Ada");
    EXPECT_EQ(server.rooms().size(), 3U);
    visit("all", "Bo");
    EXPECT_EQ(ended_as(server, "all")["ended_by"], "desertion");
    EXPECT_EQ(server.rooms().size(), 2U);
    hosted.game.run(7s);
    EXPECT_TRUE(server.rooms().empty());
    EXPECT_EQ(ended_as(server, "none")["result"]["ticks"], 0);
    EXPECT_TRUE(hosted.replays_verify());
}

TEST(MadeMatches, OnlyItsListedPlayersJoinAndTheyStartTogetherEvenInADrain) {
    const KeyPair backend = KeyPair::generate();
    ServerOptions options;
    options.listener.token_key = backend.public_key;
    Hosted hosted{stage_of(""), options};
    const auto as = [&](const char* id, bool spectator = false) {
        ClientOptions client = asking({.spectator = spectator, .match = "m"});
        client.dial.token = issue_token({id, "", "", unix_time() + 3600}, backend);
        return client;
    };
    hosted.game.server().make_match({.name = "m", .players = {"ada", "bo"}});
    for (const bool spectator : {false, true})
        EXPECT_THAT(hosted.join({}, as("cy", spectator)).client.why_closed(),
                    HasSubstr("for other players"));

    hosted.game.server().drain(60s);
    EXPECT_FALSE(hosted.game.server().is_drained());
    const Player& ada = hosted.game.join({}, as("ada"));
    hosted.game.run(2s);
    EXPECT_EQ(hosted.world().now, 0);
    hosted.join({}, as("bo"));
    hosted.game.run(100ms);
    EXPECT_EQ(ada.client.state(), ClientState::playing);
}

TEST(MadeMatches, APlayerWhoComesJustBeforeTheirAllocationGetsTheMatchThatItAsksFor) {
    Hosted hosted{stage_of(""), {.matches = 2, .on_demand = true}};
    const Player& early = hosted.game.join({}, asking({.match = "m"}));
    hosted.game.run(500ms);
    EXPECT_TRUE(hosted.game.server().make_match({.name = "m", .seed = 77}));
    hosted.game.run(1s);
    EXPECT_EQ(early.client.state(), ClientState::playing);
    EXPECT_EQ(hosted.world().run.seed, 77U);
    EXPECT_EQ(hosted.join().client.state(), ClientState::playing);
}

TEST(ResultUrl, ItIsPlainHttpWithAHost) {
    const auto parts = [](const char* text) {
        const HttpUrl url = parse_http_url(text);
        return url.host + ' ' + url.host_and_port + ' ' + url.target;
    };
    EXPECT_EQ(parts("http://backend"), "backend backend:80 /");
    EXPECT_EQ(parts("http://[::1]?a=b#c"), "[::1] [::1]:80 /?a=b");
    EXPECT_EQ(parts("http://127.0.0.1:8000/a/b"), "127.0.0.1:8000 127.0.0.1:8000 /a/b");
    for (const char* bad :
         {"backend:80", "http://", "http://:80", "http://a:0", "http://u@a", "http://a/b c"})
        EXPECT_THROW(parse_http_url(bad), InputError) << bad;
    EXPECT_THAT(error_from([] { parse_http_url("https://backend"); }), HasSubstr("proxy"));
}

}  // namespace
}  // namespace sortie::testing
