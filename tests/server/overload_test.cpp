#include "hosted.hpp"
#include "server/declined.hpp"

namespace sortie::testing {
namespace {

TEST(Overload, NewMatchesAreRefusedWhileRunningOnesLoseTime) {
    Hosted hosted{stage_of(""), {.matches = 3}};
    Server& server = hosted.game.server();
    hosted.join({}, asking({.match = "old"}));
    const auto lose_time = [&](int seconds) {
        for (int stall = 0; stall < 2 * seconds; ++stall) {
            hosted.game.stall_server(400ms);
            hosted.game.run(500ms);
        }
    };
    lose_time(1);
    EXPECT_EQ(server.why_no_room(), "");
    lose_time(LoadMeter::losing_seconds + 1);
    EXPECT_EQ(server.why_no_room(), "the server is overloaded");
    EXPECT_THROW(server.make_match({.name = "made"}), Declined);
    EXPECT_EQ(hosted.join({}, asking({.match = "new"})).client.state(), ClientState::closed);
    EXPECT_EQ(hosted.join({}, asking({.match = "old"})).client.state(), ClientState::playing);

    hosted.game.run(3s);
    EXPECT_EQ(hosted.join({}, asking({.match = "new"})).client.state(), ClientState::playing);
}

TEST(Overload, AServerOfSeveralMatchesRepeatsOnTheVirtualLink) {
    const auto play = [](std::uint64_t seed) {
        Hosted hosted{built_in_stage(), {.matches = 3}, seed};
        for (const char* match : {"a", "b", "c", "a"})
            hosted.join_as_bot(round_trip(80ms, 10ms, 0.05F), asking({.match = match}));
        hosted.game.run(3s);
        std::vector<std::uint64_t> outcome{hosted.game.server().counters().bytes_sent};
        for (Room& room : hosted.game.server().rooms())
            outcome.push_back(hash_of(room.match().world().bodies));
        return outcome;
    };
    const std::vector<std::uint64_t> first = play(1);
    EXPECT_EQ(play(1), first);
    EXPECT_NE(play(2), first);
}

}  // namespace
}  // namespace sortie::testing
