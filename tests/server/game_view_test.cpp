#include "hosted.hpp"
#include "server/game_view_sender.hpp"

namespace sortie::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::ThrowsMessage;

constexpr std::string_view shown_game = R"(
    loadout = { scout = {}, medic = {} }
    objective = { hold.text = "Hold", flee.text = "Flee" }
    [variable]
    score = { type = "integer", seen_by = "all", default = 7 }
    route = { type = "position", list = 4, seen_by = "all" }
    saga = { type = "text", list = 256, seen_by = "all" }
    plan = { type = "text" }
    rank = { type = "integer", scope = "player", seen_by = "all" }
    hand = { type = "text", scope = "player", seen_by = "owner" }
    heat = { type = "integer", scope = "entity", seen_by = "all" }
    cargo = { type = "text", scope = "entity", seen_by = "owner" }
)";

ScriptValue words(std::string_view text) {
    return {{.text = to_bytes(as_bytes(text))}};
}

ScriptValue count_of(std::int64_t number) {
    return {{.integer = number}};
}

/// A served match whose variables a test sets by hand.
struct Shown : Hosted {
    explicit Shown(ServerOptions options = {}) : Hosted(stage_of(shown_game), std::move(options)) {}

    void set(Variables& variables, std::string_view name, ScriptValue value) {
        const Content& content = match().content();
        variables.edit(content.variable.require(name, "variable"), content) = std::move(value);
    }
    Variables& of_match() { return match().edit().scripts.variables; }
    Variables& of_player(const Player& player) {
        return match().edit().roster.players.at(seat_of(player).record).variables;
    }
    Variables& of_entity(EntityId entity) {
        Table<Variables>& table = match().edit().variables;
        return table.contains(entity) ? table.at(entity) : table.insert(entity, {});
    }
    const Connection& connection() {
        return game.server().rooms().front().clients().begin()->second.connection();
    }
};

const GameView& game_of(const Player& player) {
    return player.client.round()->game();
}

/// Joins, and from the start keeps in `heard` every message that the server sends it.
Player& join_overheard(Hosted& hosted, JoinRequest request, std::string& heard) {
    Player& player = hosted.game.join({}, asking(std::move(request)));
    player.host.on_receive([&](Time now, const Address& /*from*/, ByteView datagram) {
        Connector& connector = player.client.connector();
        connector.receive(now, datagram);
        if (connector.state() != ConnectState::connected) return;
        while (const auto bytes = connector.connection().receive()) {
            heard += as_text(*bytes);
            player.client.handle_message(now, *bytes);
        }
    });
    EXPECT_TRUE(hosted.game.run_until([&] { return player.client.round() != nullptr; }, 5s));
    return player;
}

TEST(GameView, TheRosterHasNamesLoadoutsScoresAndThoseWhoLeft) {
    Shown hosted{{.bots = 3, .bot_loadouts = {"scout", "medic"}}};
    const Player& ada = hosted.join({}, asking({.name = "Ada", .loadout = "medic"}));
    Player& bob = hosted.join({}, asking({.name = "Bob"}));
    PlayerRecord& record = hosted.match().edit().roster.players.at(hosted.seat_of(bob).record);
    record.kills = 3;
    record.damage_dealt = 40;
    hosted.game.run(1200ms);

    const GameView& game = game_of(ada);
    const Catalogue<LoadoutDef>& loadouts = hosted.match().content().loadout;
    ASSERT_NE(game.player_in(2), nullptr);
    EXPECT_EQ(game.player_in(0)->name, "Ada");
    EXPECT_EQ(loadouts.name(*game.player_in(0)->loadout), "medic");
    EXPECT_EQ(game.player_in(0)->agent, hosted.seat_of(ada).agent);
    EXPECT_TRUE(game.player_in(0)->human && !game.player_in(0)->autoplay);
    EXPECT_EQ(game.player_in(2)->name, "Bot 3");
    EXPECT_EQ(loadouts.name(*game.player_in(2)->loadout), "scout");
    EXPECT_TRUE(!game.player_in(2)->human && game.player_in(2)->autoplay);
    EXPECT_EQ(game.player_in(3), nullptr);

    bob.client.disconnect();
    hosted.game.run(200ms);
    const auto absent = std::ranges::find(game.players(), "Bob", &RosterEntry::name);
    ASSERT_TRUE(absent != game.players().end());
    EXPECT_FALSE(absent->present);
    EXPECT_EQ(absent->kills, 3U);
    EXPECT_EQ(absent->damage_dealt, 40);
    EXPECT_EQ(loadouts.name(*game.player_in(1)->loadout), "medic");
}

TEST(GameView, VariablesAndObjectivesReachEarlyAndLateClientsAndANewRound) {
    Shown hosted;
    const Player& early = hosted.join(round_trip(100ms, 10ms, 0.2F));
    hosted.game.run(1s);
    EXPECT_EQ(game_of(early).variable("score"), count_of(7));
    const EntityId agent = hosted.seat_of(early).agent;
    const ScriptValue route{{.position = {1, 2, 3}}, {.position = {4, 5, 6}}};
    const Catalogue<ObjectiveDef>& objectives = hosted.match().content().objective;
    hosted.set(hosted.of_match(), "route", route);
    hosted.set(hosted.of_player(early), "rank", count_of(2));
    hosted.set(hosted.of_entity(agent), "heat", count_of(9));
    hosted.match().edit().scripts.objectives = {
        {.def = objectives.require("hold", ""), .done = 1, .total = 4, .deadline = 9000},
        {.def = objectives.require("flee", "")}};
    const Player& late = hosted.join({}, asking({.spectator = true}));
    hosted.game.run(2s);
    for (const GameView* game : {&game_of(early), &game_of(late)}) {
        EXPECT_EQ(game->variable("route"), route);
        EXPECT_EQ(game->variable("rank", *game->player_in(0)), count_of(2));
        EXPECT_EQ(game->variable("heat", agent), count_of(9));
        EXPECT_THAT(game->entities_with("heat"), ElementsAre(agent));
        ASSERT_EQ(game->objectives().size(), 2U);
        EXPECT_EQ(game->objective("hold"), game->objectives().data());
        EXPECT_EQ(game->objective("hold")->total, 4);
        EXPECT_EQ(game->objective("hold")->deadline, 9000);
    }

    hosted.match().edit().variables.clear();
    hosted.match().edit().scripts.objectives.pop_back();
    hosted.game.run(2s);
    EXPECT_EQ(game_of(early).variable("heat", agent), count_of(0));
    EXPECT_EQ(game_of(early).objective("flee"), nullptr);

    Match next{hosted.match().stage(), MatchSetup{.params = {"score=11"}}};
    hosted.game.server().rooms().front().restart(std::move(next));
    hosted.game.run(3s);
    ASSERT_EQ(early.client.round()->number(), 1U);
    EXPECT_EQ(game_of(early).variable("score"), count_of(11));
    EXPECT_EQ(game_of(early).variable("route"), ScriptValue{});
    EXPECT_THAT([&] { game_of(early).variable("scor"); },
                ThrowsMessage<InputError>(HasSubstr("'score'")));
    EXPECT_THAT([&] { game_of(early).variable("rank"); },
                ThrowsMessage<InputError>(HasSubstr("has the scope 'player'")));
}

TEST(GameView, APrivateValueIsOnItsOwnersWireAloneAndAServersOnNone) {
    std::map<std::string, std::string> heard;
    Shown hosted;
    Player& owner = join_overheard(hosted, {.name = "Ada"}, heard["owner"]);
    join_overheard(hosted, {.name = "Bob"}, heard["rival"]);
    join_overheard(hosted, {.spectator = true}, heard["watcher"]);
    hosted.set(hosted.of_match(), "saga", words("public"));
    hosted.set(hosted.of_match(), "plan", words("secret plan"));
    hosted.set(hosted.of_player(owner), "hand", words("secret hand"));
    hosted.set(hosted.of_entity(hosted.seat_of(owner).agent), "cargo", words("secret cargo"));
    hosted.set(hosted.of_entity(EntityId::of(900, 1)), "cargo", words("secret crate"));
    join_overheard(hosted, {.name = "Di"}, heard["latecomer"]);
    hosted.game.run(500ms);
    EXPECT_THAT(heard["owner"],
                AllOf(HasSubstr("secret hand"), HasSubstr("secret cargo"),
                      Not(HasSubstr("secret plan")), Not(HasSubstr("secret crate"))));

    // Whoever takes the seat takes the agent too, but is another player.
    owner.client.disconnect();
    hosted.game.run(200ms);
    EXPECT_EQ(join_overheard(hosted, {.name = "Cy"}, heard["heir"]).client.round()->seat(), 0);
    hosted.game.run(500ms);
    EXPECT_THAT(heard["heir"], AllOf(HasSubstr("public"), Not(HasSubstr("secret hand"))));
    for (const char* other : {"rival", "watcher", "latecomer"})
        EXPECT_THAT(heard[other], AllOf(HasSubstr("public"), Not(HasSubstr("secret")))) << other;
}

TEST(GameView, ThousandsOfRestlessVariablesKeepToTheBudgetAndNoneStarves) {
    constexpr std::uint32_t crowd = 2000;
    Shown hosted;
    const Player& player = hosted.join(round_trip(300ms, 20ms, 0.1F));
    const std::uint64_t before = hosted.connection().traffic().bytes_sent;
    std::int64_t step = 0;
    while (++step <= 200) {
        hosted.set(hosted.of_match(), "score", count_of(step));
        for (std::uint32_t slot = 0; slot < crowd; ++slot)
            hosted.set(hosted.of_entity(EntityId::of(100 + slot, 1)), "heat", count_of(step));
        hosted.game.run(50ms);
        ASSERT_LT(hosted.connection().reliable_backlog(), 2 * GameViewSender::most_unacknowledged);
    }
    EXPECT_LT(hosted.connection().traffic().bytes_sent - before, 10U * 19'500);
    EXPECT_EQ(game_of(player).entities_with("heat").size(), crowd);
    EXPECT_GT(game_of(player).variable("score").at(0).integer, 200 - 30);

    hosted.game.run(10s);
    for (const EntityId entity : game_of(player).entities_with("heat"))
        ASSERT_EQ(game_of(player).variable("heat", entity), count_of(200));
}

TEST(GameView, NothingMoreIsQueuedForAClientThatHasStalledAndItThenCatchesUp) {
    Shown hosted;
    Player& player = hosted.join();
    player.frozen = true;
    for (std::int64_t step = 1; step <= 160; ++step) {
        hosted.set(hosted.of_match(), "saga", words(std::string(400, 'a') + std::to_string(step)));
        hosted.game.run(50ms);
    }
    // The rest is the events and the status, which are sent whether or not anything happens.
    EXPECT_LT(hosted.connection().reliable_backlog(), 3 * GameViewSender::most_unacknowledged);
    player.frozen = false;
    hosted.game.run(3s);
    EXPECT_EQ(game_of(player).variable("saga"), words(std::string(400, 'a') + "160"));
}

TEST(GameView, TheLargestValueArrivesWhole) {
    Shown hosted;
    const Player& player = hosted.join(round_trip(50ms));
    const ScriptValue saga(max_value_items, words(std::string(max_text_bytes, 'z')).front());
    hosted.set(hosted.of_match(), "saga", saga);
    hosted.game.run(30s);  // It too keeps to the client's budget.
    EXPECT_TRUE(game_of(player).variable("saga") == saga);
}

TEST(GameView, AMatchInWhichNothingChangesSendsNoUpdate) {
    Hosted hosted{stage_of("")};
    const Player& player = hosted.join();
    hosted.game.run(1s);
    const std::uint64_t revision = game_of(player).revision();
    hosted.game.run(5s);
    EXPECT_GT(revision, 0U);
    EXPECT_EQ(game_of(player).revision(), revision);
}

TEST(GameView, AClientRefusesAnUpdateThatNoServerWouldMake) {
    const auto stage = stage_of(shown_game);
    const Content& content = stage->content;
    const auto id = [&](const char* name) { return content.variable.require(name, "").raw; };
    const auto accepts = [&](EntryKey key, const Bytes& value) {
        Bytes update;
        encode_change(update, key, value);
        return GameView{content}.apply(update);
    };
    const auto player = [](const PlayerView& view) {
        Bytes bytes;
        encode_player(bytes, view, "Ada");
        return bytes;
    };
    const auto objective = [](const ObjectiveView& view) {
        Bytes bytes;
        encode_objective(bytes, view, 0);
        return bytes;
    };
    EXPECT_TRUE(accepts({EntryKind::match_variable, 0, id("score")}, Bytes(8)));
    EXPECT_FALSE(accepts({EntryKind::match_variable, 0, id("score")}, Bytes(7)));
    EXPECT_FALSE(accepts({EntryKind::match_variable, 1, id("score")}, Bytes(8)));
    EXPECT_FALSE(accepts({EntryKind::entity_variable, 1, id("score")}, Bytes(8)));
    EXPECT_FALSE(accepts({EntryKind::match_variable, 0, id("plan")}, Bytes(2)));
    EXPECT_FALSE(accepts({EntryKind::match_variable, 0, 99}, Bytes(8)));
    EXPECT_FALSE(accepts({EntryKind::player_variable, 0, id("hand")}, {1, 0, 0xFF}));
    EXPECT_FALSE(accepts({static_cast<EntryKind>(9)}, {}));
    EXPECT_TRUE(accepts({EntryKind::player, 255}, player({})));
    EXPECT_FALSE(accepts({EntryKind::player, 256}, player({})));
    EXPECT_FALSE(accepts({EntryKind::player}, player({.seat = 64})));
    EXPECT_FALSE(accepts({EntryKind::player}, player({.loadout = {3}})));
    EXPECT_TRUE(accepts({EntryKind::objective}, objective({})));
    EXPECT_FALSE(accepts({EntryKind::objective}, objective({.deadline = -1})));
    EXPECT_FALSE(accepts({EntryKind::objective},
                         objective({.done = std::numeric_limits<float>::quiet_NaN()})));

    GameView game{content};
    Bytes cargo;
    encode_value(cargo, words(std::string(max_text_bytes, 'z')), {DatumType::text});
    std::uint32_t held = 0;
    for (bool taken = true; taken && held < 10'000; held += taken ? 1 : 0) {
        Bytes update;
        encode_change(update, {EntryKind::entity_variable, held + 1, id("cargo")}, cargo);
        taken = game.apply(update);
    }
    EXPECT_EQ(held, max_game_view_bytes / (EntryKey::wire_bytes + cargo.size()));
}

}  // namespace
}  // namespace sortie::testing
