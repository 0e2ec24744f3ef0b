#include "hosted.hpp"

namespace sortie::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr std::string_view shop_game = R"(
    match.rules = ["rules.lua"]
    match.restarts = 1
    match.respawns = 0
    variable.orders = { type = "integer", seen_by = "all" }
    [message]
    buy = { from = "client", per_second = 30, fields = { offer = "integer" } }
    wave = { from = "client", per_second = 2 }
    note = { from = "client", per_second = 30, fields = { text = "text" } }
    sold.fields = { offer = "integer" }
)";

std::shared_ptr<const Stage> shop_with(std::string_view lua) {
    return stage_of(shop_game, open_floor(), {}, {{"rules.lua", to_bytes(as_bytes(lua))}});
}

ClientOptions shopper(JoinRequest request, std::vector<std::int64_t>& offers) {
    ClientOptions options = asking(std::move(request));
    options.callbacks.game_message = [&offers](const ReceivedMessage& message) {
        EXPECT_EQ(message.name, "sold");
        offers.push_back(message.field("offer").at(0).integer);
    };
    return options;
}

bool buy(Player& player, std::int64_t offer) {
    const ScriptValue field{{.integer = offer}};
    return player.client.send_message("buy", {&field, 1});
}

void send_unchecked(Player& player, std::string_view name, Bytes payload = {}) {
    const Round& round = *player.client.round();
    player.client.connector().connection().send_reliable(encode(ClientMessage{message::GameMessage{
        round.number(), round.content().message.require(name, "").raw, std::move(payload)}}));
}

std::size_t times_in(std::string_view log, std::string_view text) {
    std::size_t count = 0;
    for (std::size_t at = log.find(text); at != std::string_view::npos; at = log.find(text, at + 1))
        ++count;
    return count;
}

TEST(ServedScripts, MessagesGoBothWaysOnceAndInOrderOnALossyLinkAndTheReplayVerifies) {
    std::vector<std::int64_t> to_buyer;
    std::vector<std::int64_t> to_watcher;
    Hosted hosted{shop_with(R"(
        on("message", "buy", function(player, fields)
            vars.orders = vars.orders + 1
            send("sold", { offer = fields.offer })
            player:send("sold", { offer = -fields.offer })
        end))")};
    const LinkProfile lossy = round_trip(100ms, 10ms, 0.2F);
    Player& buyer = hosted.join(lossy, shopper({}, to_buyer));
    Player& watcher = hosted.join(lossy, shopper({.spectator = true}, to_watcher));
    for (const std::int64_t offer : {1, 2, 3}) EXPECT_TRUE(buy(buyer, offer));
    EXPECT_FALSE(buy(watcher, 4));
    send_unchecked(watcher, "buy", Bytes(8));
    hosted.game.run(3s);
    EXPECT_THAT(to_buyer, ElementsAre(1, -1, 2, -2, 3, -3));
    EXPECT_THAT(to_watcher, ElementsAre(1, 2, 3));
    EXPECT_EQ(watcher.client.round()->game().variable("orders").at(0).integer, 3);
    EXPECT_EQ(hosted.game.server().counters().dropped_messages, 1U);
    EXPECT_TRUE(hosted.replays_verify());
}

TEST(ServedScripts, AMessageOfTheTickThatEndsARoundArrives) {
    std::vector<std::int64_t> offers;
    Hosted hosted{shop_with(R"(
        on("message", "wave", function(player) player.agent:hurt(1e6) end)
        on("tick", function()
            vars.orders = vars.orders + 1
            send("sold", { offer = vars.orders })
        end))")};
    Player& player = hosted.join({}, shopper({}, offers));
    hosted.game.run(1s);
    ASSERT_TRUE(player.client.send_message("wave"));
    const Round* round = nullptr;
    ASSERT_TRUE(hosted.game.run_until(
        [&] { return (round = player.client.round()) != nullptr && round->number() == 1; }, 30s))
        << hosted.log;
    hosted.game.run(1s);
    ASSERT_GT(offers.size(), 100U);
    EXPECT_EQ(offers.back() - offers.front() + 1, std::ssize(offers));
}

TEST(ServedScripts, AFloodIsHeldToEachMessagesRateAndToTheRateInAll) {
    Hosted hosted{shop_with(R"(
        local function count() vars.orders = vars.orders + 1 end
        for _, name in ipairs({ "buy", "wave", "note" }) do on("message", name, count) end)")};
    Player& player = hosted.join();
    const auto taken_in_five_seconds = [&](const std::function<void()>& send) {
        const auto orders = [&] {
            return player.client.round()->game().variable("orders").at(0).integer;
        };
        const std::int64_t before = orders();
        for (int turn = 0; turn < 500; ++turn) {
            send();
            hosted.game.run(10ms);
        }
        hosted.game.run(2s);
        return orders() - before;
    };
    const std::int64_t waves = taken_in_five_seconds([&] { player.client.send_message("wave"); });
    EXPECT_NEAR(waves, MessageQueue::burst + 5 * 2, 1);
    EXPECT_EQ(hosted.game.server().counters().dropped_messages, 500U - waves);
    const std::int64_t both = taken_in_five_seconds([&] {
        buy(player, 1);
        send_unchecked(player, "note", Bytes(2));
    });
    EXPECT_NEAR(both, MessageQueue::in_all.burst + 5 * 40, 3);
    EXPECT_TRUE(hosted.replays_verify());
}

TEST(ServedScripts, AWrongMessageIsRefusedByTheLibraryAndEndsTheSessionOfOneWhoSendsIt) {
    Hosted hosted{shop_with("")};
    Client& client = hosted.join().client;
    EXPECT_THAT([&] { client.send_message("bye"); }, ThrowsMessage<InputError>(HasSubstr("'buy'")));
    EXPECT_THAT([&] { client.send_message("sold"); },
                ThrowsMessage<InputError>(HasSubstr("only the server")));
    EXPECT_THROW(client.send_message("buy"), InputError);
    EXPECT_FALSE(client.send_message(DefId<MessageDef>{99}, {}));

    const std::vector<std::pair<std::string, Bytes>> wrong{
        {"sold", Bytes(8)}, {"buy", Bytes(9)}, {"note", {1, 0, '\n'}}};
    for (const auto& [name, payload] : wrong) {
        Player& player = hosted.join();
        send_unchecked(player, name, payload);
        hosted.game.run(200ms);
        EXPECT_EQ(player.client.connector().close_reason(), CloseReason::protocol_error) << name;
    }
    EXPECT_EQ(client.state(), ClientState::playing);
}

TEST(ServedScripts, AnErrorIsLoggedOnceWithItsTracebackAndCountedEachTime) {
    Hosted hosted{shop_with(R"(local function pay() error("no\nmoney") end
        on("tick", function() pay() end)
        on("tick", function()
            vars.orders = vars.orders + 1
            error("order " .. vars.orders)
        end))"),
                  {.matches = 2}};
    hosted.join();
    hosted.join({}, asking({.match = "other"}));
    hosted.game.run(2s);
    std::int64_t errors = 0;
    for (Room& room : hosted.game.server().rooms())
        errors += room.match().world().score.script_errors;
    EXPECT_GT(errors, 400);
    EXPECT_EQ(hosted.game.server().counters().script_errors, static_cast<std::uint64_t>(errors));
    EXPECT_EQ(times_in(hosted.log, "money"), 1U) << hosted.log;
    EXPECT_EQ(times_in(hosted.log, "\nmoney"), 0U);
    EXPECT_THAT(hosted.log, ::testing::ContainsRegex("\n  [^\n]*rules.lua:2"));
    EXPECT_EQ(times_in(hosted.log, ": order "), ScriptLog::most_errors_per_handler);
}

TEST(ServedScripts, PrintsAreLoggedAtABoundedRate) {
    Hosted hosted{shop_with(R"(on("tick", function() for _ = 1, 5 do print("hello") end end))")};
    hosted.game.join({});
    hosted.game.run(5s);
    EXPECT_NEAR(times_in(hosted.log, "printed: hello"), ScriptLog::prints.burst + 5 * 20, 10);
    EXPECT_GT(hosted.game.server().counters().log_lines_dropped, 1000U);
}

/// Memory is not counted exactly, so running out of it is a fault and not a handler's error.
std::string memory_bomb(std::string_view event) {
    return fmt::format(R"(
        local function hoard(...)
            local all = {{}}
            for i = 1, 1e9 do all[i] = {{ ... }} end
        end
        on({}, function() hoard(string.byte(string.rep("a", 5000), 1, -1)) end))",
                       event);
}

TEST(ServedScripts, AMatchWhoseScriptsRunOutOfMemoryEndsAlone) {
    Hosted hosted{shop_with(memory_bomb("'message', 'wave'")), {.matches = 2}};
    const Player& bystander = hosted.join();
    Player& victim = hosted.join({}, asking({.match = "doomed"}));
    victim.client.send_message("wave");
    hosted.game.run(1s);
    EXPECT_EQ(victim.client.connector().close_reason(), CloseReason::match_ended);
    EXPECT_EQ(hosted.game.server().counters().match_faults, 1U);
    EXPECT_THAT(hosted.log, ::testing::ContainsRegex("failed at tick [^\n]*rules.lua"));
    EXPECT_TRUE(hosted.converges(bystander));
}

TEST(ServedScripts, AMatchThatFaultsAsItStartsIsNotRestartedAtOnce) {
    Hosted hosted{shop_with(memory_bomb("'start'")), {.bots = 1}};
    hosted.game.run(2 * Server::rest_after_fault + 1s);
    EXPECT_EQ(hosted.game.server().counters().match_faults, 3U) << hosted.log;
    EXPECT_TRUE(hosted.game.server().rooms().empty());
}

}  // namespace
}  // namespace sortie::testing
