#include "hosted.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

void send_raw(Hosted& hosted, Player& player, const Bytes& message) {
    player.client.connector().connection().flush(hosted.game.network().now(), message,
                                                 max_datagram_bytes);
}

TEST(Faults, OnAnAwfulLinkNoOneIsDroppedAndAllConvergeOnceItClears) {
    constexpr LinkProfile awful{
        .delay = 200ms, .jitter = 40ms, .loss = 0.2F, .duplication = 0.1F, .reordering = 0.1F};
    Hosted hosted{built_in_stage()};
    for (int bot = 0; bot < 4; ++bot) hosted.join_as_bot(awful);
    hosted.game.run(60s);
    EXPECT_GT(hosted.world().score.kills, 10);
    for (Player& player : hosted.game.players()) {
        player.host.set_link({});
        player.script = {};
    }
    for (const Player& player : hosted.game.players()) EXPECT_TRUE(hosted.converges(player));
    EXPECT_EQ(hosted.game.server().listener().counters().admitted, 4U);
    EXPECT_TRUE(hosted.replays_verify());
}

TEST(Faults, AMatchThatStartsNearAPowerOfTwoIsPlayedAsAnEarlyOneIs) {
    const auto play = [](Tick start) {
        Hosted hosted{built_in_stage(), {.setup = {.start_tick = start}}};
        const Player& player = hosted.join_as_bot(round_trip(100ms));
        hosted.game.run(10s);
        const ClientStats stats = player.client.stats();
        EXPECT_TRUE(hosted.replays_verify());
        return stats;
    };
    // In the very first ticks a client has no past to look back to, and so aims otherwise.
    const ClientStats early = play(600);
    ASSERT_GT(early.hit_samples, 20);
    for (const unsigned power : {24U, 31U, 32U}) {
        // On a whole second, as that is, so that the beats fall alike.
        const ClientStats late = play(((Tick{1} << power) - 300) / 60 * 60);
        EXPECT_EQ(late.projectiles_confirmed, early.projectiles_confirmed) << power;
        EXPECT_EQ(late.hits_agreed, early.hits_agreed) << power;
        EXPECT_EQ(late.corrections, early.corrections) << power;
    }
}

TEST(Faults, AfterAFiveSecondStallCatchUpIsBoundedClientsRecoverAndTheReplayVerifies) {
    Hosted hosted{built_in_stage()};
    Player& player = hosted.join_as_bot(round_trip(100ms));
    hosted.game.run(3s);
    const Tick before = hosted.world().now;
    hosted.game.stall_server(5s);
    hosted.game.run(5s + VirtualGame::frame);
    constexpr int ticks_in_a_frame = 3;
    const Tick run = hosted.world().now - before;
    EXPECT_LE(run, MatchClock::most_catch_up + ticks_in_a_frame);
    EXPECT_NEAR(hosted.game.server().counters().skipped_ticks, 300 - run, ticks_in_a_frame);

    hosted.game.run(3s);
    const ClientStats recovered = player.client.stats();
    hosted.game.run(10s);
    EXPECT_GT(player.client.stats().hits_agreed, recovered.hits_agreed + 10);
    EXPECT_EQ(player.client.stats().projectile_ghosts, recovered.projectile_ghosts);
    EXPECT_LT(player.client.round()->predicted_tick() - hosted.world().now, 10);
    EXPECT_TRUE(hosted.replays_verify());
}

TEST(Faults, AClientThatSendsButStopsAcknowledgingIsDroppedWithAReason) {
    Hosted hosted{built_in_stage()};
    Player& other = hosted.join();
    Player& deaf = hosted.join();
    deaf.frozen = true;
    for (int i = 0; i < 200; ++i) {
        send_raw(hosted, deaf, {});
        hosted.game.run(100ms);
    }
    EXPECT_THAT(hosted.log, HasSubstr("not_acknowledging"));
    EXPECT_TRUE(hosted.converges(other));
}

TEST(Faults, NanAnUnknownWeaponAndAFutureViewTimeAreClampedAndCounted) {
    Hosted hosted{stage_of("")};
    Player& player = hosted.join();
    hosted.game.run(1s);
    const Vec3 before = hosted.world().bodies.rows()[0].position;
    const float nan = std::numeric_limits<float>::quiet_NaN();
    player.script = [&](const Round&) {
        return Controls{.move = {nan, 0, nan}, .yaw = nan, .weapon = 9};
    };
    hosted.game.run(1s);
    player.script = {};
    hosted.game.run(1s);
    const std::uint64_t counted = hosted.game.server().counters().bad_commands;
    EXPECT_NEAR(player.client.stats().bad_controls, 60, 3);
    EXPECT_EQ(counted, player.client.stats().bad_controls);
    EXPECT_EQ(hosted.world().bodies.rows()[0].position, before);

    send_raw(hosted, player,
             encode(message::Inputs{.inputs = {{.sequence = 9999, .view_tick = Tick{1} << 60U}}}));
    hosted.game.run(200ms);
    EXPECT_EQ(hosted.game.server().counters().bad_commands, counted + 1);
    EXPECT_TRUE(hosted.replays_verify());
}

TEST(Faults, SendingInputsFasterGainsNothing) {
    Hosted hosted{
        stage_of("agent.soldier.body.speed = 5", open_floor(), {{.kind = "player_spawn"}})};
    Player& cheat = hosted.join();
    hosted.game.run(1s);
    cheat.frozen = true;
    std::uint32_t sequence = 1000;
    for (int burst = 0; burst < 100; ++burst) {
        message::Inputs inputs;
        for (int i = 0; i < 12; ++i)
            inputs.inputs.push_back({.sequence = ++sequence, .move_x = 127});
        send_raw(hosted, cheat, encode(inputs));
        hosted.game.run(20ms);
    }
    EXPECT_NEAR(hosted.world().bodies.rows()[0].position.x, 2 * 5, 0.6);
    EXPECT_GT(hosted.game.server().counters().dropped_inputs, 1000U);
}

TEST(Faults, AMalformedMessageEndsItsSendersSessionAlone) {
    Hosted hosted{stage_of("")};
    Player& other = hosted.join();
    Player& broken = hosted.join();
    send_raw(hosted, broken, {1, 2, 3, 4, 5, 6, 7, 8});
    hosted.game.run(100ms);
    EXPECT_EQ(broken.client.connector().close_reason(), CloseReason::protocol_error);
    EXPECT_EQ(hosted.game.server().counters().bad_messages, 1U);
    EXPECT_TRUE(hosted.converges(other));
}

TEST(Faults, JunkIsCountedAndLeavesTheMatchBitForBitAsItWouldHaveBeen) {
    const auto play = [](int junk_each_frame) {
        Hosted hosted{built_in_stage()};
        hosted.join_as_bot(round_trip(100ms));
        VirtualNetwork::Host& stranger = hosted.game.network().add_host();
        Random random{9};
        for (int frame = 0; frame < 1500; ++frame) {
            for (int i = 0; i < junk_each_frame; ++i) {
                Bytes junk(1 + random.below(100));
                for (std::uint8_t& byte : junk) byte = static_cast<std::uint8_t>(random.bits());
                stranger.send(hosted.game.server_address(), junk);
            }
            hosted.game.run(VirtualGame::frame);
        }
        EXPECT_EQ(hosted.game.server().listener().counters().junk, 1500U * junk_each_frame);
        return hosted.match().hash();
    };
    EXPECT_EQ(play(10), play(0));
}

TEST(Faults, AReplayThatCannotBeWrittenDoesNotStopTheMatch) {
    const TemporaryFolder folder;
    VirtualGame game{stage_of(""), {.record_folder = folder / "gone"}, 1};
    std::filesystem::remove(folder / "gone");
    const Player& player = game.join({});
    game.run(3s);
    EXPECT_EQ(game.server().counters().recording_failures, 1U);
    EXPECT_GT(player.client.stats().snapshots, 30);
}

}  // namespace
}  // namespace sortie::testing
