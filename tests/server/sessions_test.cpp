#include "hosted.hpp"
#include "shared/core/text.hpp"
#include "sim/replay/framing.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

TEST(Joining, AClientDownloadsWhatItLacksAndOnlyThat) {
    Hosted hosted{built_in_stage()};
    const ClientOptions sharing_a_library;
    Player& first = hosted.join(round_trip(100ms, 10ms, 0.1F), sharing_a_library);
    const std::size_t content_bytes =
        built_in_stage()->level.bytes.size() + built_in_stage()->pack.bytes.size();
    ASSERT_TRUE(first.client.round());
    EXPECT_EQ(first.client.round()->content().weapon.names, built_in_stage()->content.weapon.names);
    EXPECT_GT(first.client.connector().connection().traffic().bytes_received, content_bytes);

    Player& second = hosted.join({}, sharing_a_library);
    EXPECT_LT(second.client.connector().connection().traffic().bytes_received, 3000U);
}

TEST(Joining, ALateJoinerTakesOverFromAutoplayAndSeesTheShotsInFlight) {
    Hosted hosted{stage_of("projectile.drifter = { speed = 1, life = 30 }"), {.bots = 2}};
    hosted.game.run(2s);
    const EntityId autoplayed = hosted.world().seats.list[0].agent;
    World& world = hosted.match().edit();
    world.projectiles.add({.origin = Point::of({0, 9, 0}), .speed = Fixed<16>::of(1)}, MatchRules{},
                          world.now + 1);
    hosted.game.run(2s);

    Player& late = hosted.join(round_trip(100ms));
    hosted.game.run(200ms);
    EXPECT_EQ(late.client.round()->self().identity.entity, autoplayed);
    ASSERT_EQ(late.client.round()->projectiles().size(), 1U);
    EXPECT_GT(late.client.round()->projectiles()[0].position.z, 2);
}

TEST(Joining, ASpectatorSeesTheMatchAndTakesNoSeat) {
    Hosted hosted{built_in_stage(), {.setup = {.seats = 1}}};
    EXPECT_EQ(hosted.join({}, asking({.spectator = true})).client.connector().refusal(),
              Refusal::no_such_match);
    hosted.join_as_bot();
    Player& spectator = hosted.join(round_trip(100ms), asking({.spectator = true}));
    spectator.script = [](const Round&) { return Controls{.move = {1, 0, 0}, .fire = true}; };
    hosted.game.run(3s);
    EXPECT_EQ(spectator.client.round()->seat(), no_seat);
    EXPECT_GT(spectator.client.round()->agents().size(), 1U);
    EXPECT_EQ(spectator.client.stats().projectiles_predicted, 0);
    EXPECT_TRUE(hosted.converges(spectator));
}

TEST(Joining, PlayersFillOneMatchBeforeAnotherAndAreToldWhenAllAreFull) {
    Hosted hosted{stage_of(""), {.matches = 2, .setup = {.seats = 2}}};
    for (int player = 0; player < 4; ++player) {
        EXPECT_EQ(hosted.join().client.round()->seat(), player % 2);
        EXPECT_EQ(hosted.game.server().rooms().size(), 1U + player / 2);
    }
    EXPECT_THAT(hosted.join().client.why_closed(), HasSubstr("full"));
}

TEST(Joining, WhenAMatchEndsItsPlayersGoOnToTheNext) {
    Hosted hosted{stage_of("furnish.encounters = ['none']\nencounter.none = {}")};
    std::vector<Outcome> endings;
    Player& player = hosted.join(round_trip(100ms, 10ms, 0.1F),
                                 {.callbacks = {.notices = [&](const ReliableEvents& events) {
                                      for (const auto& [tick, outcome] : events.endings)
                                          endings.push_back(outcome);
                                  }}});
    ASSERT_TRUE(hosted.game.run_until([&] { return endings.size() == 3; }, 20s));
    EXPECT_EQ(endings, std::vector(3, Outcome::won));
    EXPECT_EQ(hosted.game.server().counters().matches_started, 3U);
    EXPECT_EQ(player.client.round()->seat(), 0);
    EXPECT_TRUE(hosted.replays_verify());
}

TEST(Dropping, AfterTenSilentSecondsAutoplayHoldsTheAgentAndItsOwnerCanReclaimIt) {
    Hosted hosted{stage_of(""), {.setup = {.seats = 2}}};
    Player& other = hosted.join();
    Player& dropped = hosted.join();
    hosted.game.run(1s);
    const Seat& seat = hosted.seat_of(dropped);
    const EntityId agent = seat.agent;
    dropped.host.set_partitioned(true);
    hosted.game.run(9s);
    EXPECT_EQ(seat.control, Control::player);
    hosted.game.run(2s);
    EXPECT_EQ(seat.control, Control::autoplay);
    EXPECT_TRUE(hosted.converges(other));

    EXPECT_EQ(hosted.join({}, asking({.ticket = ReconnectKey{1}})).client.connector().refusal(),
              Refusal::full);
    Player& back = hosted.join({}, asking({.ticket = dropped.client.ticket()}));
    EXPECT_EQ(back.client.round()->self().identity.entity, agent);
    EXPECT_TRUE(hosted.replays_verify());
}

TEST(Dropping, ASeatThatIsNotReclaimedIsFreedAndAnEmptyMatchEnds) {
    Hosted hosted{stage_of(""), {.reclaim_time = 5s}};
    Player& player = hosted.join();
    hosted.game.run(1s);
    player.host.set_partitioned(true);
    hosted.game.run(14s);
    EXPECT_EQ(hosted.game.server().rooms().size(), 1U);
    hosted.game.run(2s);
    EXPECT_TRUE(hosted.game.server().rooms().empty());
    EXPECT_THAT(hosted.log, HasSubstr("timed_out"));
}

TEST(Dropping, AChangeOfPortInMidMatchKeepsTheSameAgentWithNoRejoin) {
    Hosted hosted{stage_of("")};
    Player& player = hosted.join(round_trip(100ms));
    hosted.game.run(1s);
    const EntityId agent = hosted.seat_of(player).agent;
    player.host.move_to({player.host.address().ip, 4242});
    player.script = [](const Round&) { return Controls{.jump = true}; };
    hosted.game.run(15s);
    player.script = {};
    EXPECT_TRUE(hosted.converges(player));
    EXPECT_EQ(hosted.seat_of(player).agent, agent);
    EXPECT_EQ(hosted.game.server().listener().counters().admitted, 1U);
}

TEST(Secrets, NoPasswordTokenOrReconnectKeyReachesTheLogOrAReplay) {
    const KeyPair backend = KeyPair::generate();
    ServerOptions options;
    options.listener.password = "open sesame";
    options.listener.token_key = backend.public_key;
    Hosted hosted{stage_of(""), options};
    ClientOptions client = asking({.name = "Ada"});
    client.dial.token = issue_token({.player_id = "ada", .expires = unix_time() + 60}, backend);
    client.dial.password = "open sesamf";
    EXPECT_EQ(hosted.join({}, client).client.connector().refusal(), Refusal::wrong_password);
    client.dial.password = "open sesame";
    const ReconnectKey key = hosted.join({}, client).client.ticket().value();
    hosted.game.run(2s);

    // Compression would hide a secret from a search of the file itself.
    std::istringstream replay{hosted.replays().at(0)};
    std::string written = hosted.log;
    for (ChunkReader reader{replay}; const std::optional<Chunk> chunk = reader.next();) {
        written += as_text(encode_chunk(*chunk));
    }
    EXPECT_THAT(written, ::testing::AllOf(HasSubstr("Ada"), HasSubstr("soldier")));
    for (const std::string& secret : {std::string{"open sesam"}, client.dial.token.substr(0, 40),
                                      std::string{as_text(key)}, to_hex(key)}) {
        EXPECT_EQ(written.find(secret), std::string::npos);
    }
}

}  // namespace
}  // namespace sortie::testing
