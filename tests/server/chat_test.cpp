#include "hosted.hpp"

namespace sortie::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

ClientOptions chatting(JoinRequest request, std::vector<std::string>& lines) {
    ClientOptions options = asking(std::move(request));
    options.callbacks.chat = [&lines](const message::Chat& chat) {
        lines.push_back(fmt::format("{} {}: {}", chat.seat, chat.name, chat.text));
    };
    return options;
}

void say_unchecked(Player& player, const std::string& text) {
    player.client.connector().connection().send_reliable(encode(message::Say{text}));
}

TEST(Chat, APlayerIsHeardByTheirMatchAndASpectatorBySpectators) {
    std::vector<std::string> by_ada;
    std::vector<std::string> by_watcher;
    std::vector<std::string> elsewhere;
    Hosted hosted{stage_of(""), {.matches = 2}};
    Player& ada = hosted.join({}, chatting({.name = "Ada"}, by_ada));
    Player& watcher = hosted.join({}, chatting({.spectator = true}, by_watcher));
    hosted.join({}, chatting({.match = "other"}, elsewhere));

    EXPECT_TRUE(ada.client.send_chat("<b>go left</b> {}"));
    hosted.game.run(200ms);
    EXPECT_TRUE(watcher.client.send_chat("behind you"));
    hosted.game.run(200ms);
    EXPECT_THAT(by_ada, ElementsAre("0 Ada: <b>go left</b> {}"));
    EXPECT_THAT(by_watcher, ElementsAre("0 Ada: <b>go left</b> {}", "255 Spectator: behind you"));
    EXPECT_THAT(elsewhere, IsEmpty());
}

TEST(Chat, ItLeavesTheMatchBitForBitAsItWouldHaveBeen) {
    const auto play = [](bool talks) {
        Hosted hosted{stage_of("")};
        Player& player = hosted.join();
        if (talks) player.client.send_chat("hello");
        hosted.game.run(1s);
        return hosted.match().hash();
    };
    EXPECT_EQ(play(true), play(false));
}

TEST(Chat, AFloodIsCutToItsBurstAndCounted) {
    std::vector<std::string> lines;
    Hosted hosted{stage_of("")};
    Player& player = hosted.join({}, chatting({}, lines));
    for (int line = 0; line < 50; ++line) player.client.send_chat("spam");
    hosted.game.run(500ms);
    EXPECT_EQ(std::ssize(lines), ClientSession::chat_limit.burst);
    EXPECT_EQ(hosted.game.server().counters().dropped_messages, 50 - lines.size());
}

TEST(Chat, ALineMustBeShortPlainText) {
    Hosted hosted{stage_of("")};
    for (const std::string& text :
         {std::string(257, 'a'), std::string{"a\nb"}, std::string{"\xFF"}}) {
        Player& player = hosted.join();
        EXPECT_THROW(player.client.send_chat(text), InputError);
        say_unchecked(player, text);
        hosted.game.run(200ms);
        EXPECT_EQ(player.client.connector().close_reason(), CloseReason::protocol_error);
    }
}

TEST(Chat, APackCanTurnItOff) {
    std::vector<std::string> lines;
    Hosted hosted{stage_of("match.chat = false")};
    Player& player = hosted.join({}, chatting({}, lines));
    EXPECT_FALSE(player.client.send_chat("hello"));
    say_unchecked(player, "hello");
    hosted.game.run(200ms);
    EXPECT_THAT(lines, IsEmpty());
    EXPECT_EQ(hosted.game.server().counters().dropped_messages, 1U);
}

}  // namespace
}  // namespace sortie::testing
