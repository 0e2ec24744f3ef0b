#include <gmock/gmock.h>

#include "raw_client.hpp"
#include "rig.hpp"
#include "schemas/handshake_generated.h"

namespace sortie::testing {
namespace {

using ::testing::ElementsAre;

TEST(Session, NoOneIsDroppedInTwoMinutesOfAnAwfulLink) {
    Rig rig;
    std::vector<Rig::Client*> clients(8);
    for (auto& client : clients) client = &rig.dial(rig.network.add_host(awful_link));
    rig.run(120s);
    for (const auto* client : clients) EXPECT_TRUE(client->connected());
    EXPECT_EQ(rig.listener.counters().admitted, 8U);
}

TEST(Session, OneThatNobodyFlushesStaysAlive) {
    Rig rig;
    auto& client = rig.join();
    for (int i = 0; i < 300; ++i) {
        rig.network.advance(100ms);
        rig.listener.update(rig.network.now());
        client.connector.update(rig.network.now());
    }
    EXPECT_TRUE(client.connected());
}

TEST(Session, AVanishedClientTimesOutAfterTenSecondsAndTheOthersPlayOn) {
    Rig rig;
    auto& gone = rig.join();
    auto& other = rig.join();
    gone.host->set_partitioned(true);
    rig.run(9800ms);
    ASSERT_TRUE(rig.closed.empty());

    rig.run(400ms);
    EXPECT_THAT(rig.closed, ElementsAre(std::pair{gone.session, CloseReason::timed_out}));
    EXPECT_EQ(gone.connector.close_reason(), CloseReason::timed_out);
    rig.server_end(other).send_reliable(message("still here"));
    rig.run(200ms);
    EXPECT_THAT(other.inbox, ElementsAre(message("still here")));
}

TEST(Session, EachEndLearnsWhyTheOtherClosed) {
    Rig rig;
    auto& kicked = rig.join();
    auto& leaver = rig.join();
    rig.listener.close(kicked.session, CloseReason::kicked);
    leaver.connector.close(CloseReason::banned);  // Not a client's to claim.
    rig.run(100ms);
    EXPECT_EQ(kicked.connector.why_closed(), "kicked by the server's operator");
    EXPECT_THAT(rig.closed, ElementsAre(std::pair{leaver.session, CloseReason::left}));
    EXPECT_EQ(rig.listener.session_count(), 0U);
}

TEST(Session, ItSurvivesAChangeOfPortAndThenOfAddress) {
    Rig rig;
    auto& client = rig.join({}, awful_link);
    for (const Address moved : {Address{client.host->address().ip, 9}, ipv4({10, 9, 9, 9}, 9)}) {
        client.host->move_to(moved);
        rig.server_end(client).send_reliable(message("found you"));
        rig.run(5s);
        EXPECT_EQ(rig.server_end(client).peer(), moved);
    }
    EXPECT_EQ(client.inbox.size(), 2U);
    EXPECT_EQ(rig.requests.size(), 1U);
}

TEST(Session, AnAddressThatNeverEchoesIsSentNoMoreThanCameFromIt) {
    RawClient client;
    Connection& connection = client.connect();
    connection.send_reliable(Bytes(500'000));
    const Address home = std::exchange(client.address, ipv4({10, 0, 0, 99}, 53));

    std::size_t spent = 0;
    for (int i = 0; i < 100; ++i) {
        client.now += 60ms;
        const Bytes packet =
            client.next_packet(i % 10 == 9 ? Packet{.echo = Challenge{}} : Packet{});
        client.send(packet);
        spent += packet.size();
        connection.flush(client.now, {}, 100'000);
        ASSERT_LE(client.bytes_sent_to[client.address], spent);
    }
    EXPECT_GT(client.bytes_sent_to[client.address], 0U);
    EXPECT_EQ(connection.peer(), home);
}

TEST(Session, AHugeCounterWithABadTagLeavesTheNextGoodPacketAccepted) {
    RawClient client;
    Connection& connection = client.connect();
    Bytes forged = client.seal(DatagramType::packet, 0xfffffff0, Packet{}.encode());
    forged.back() ^= 1U;
    client.send(forged);
    client.send(client.next_packet({.unreliable = as_bytes("good")}));
    EXPECT_EQ(connection.receive(), message("good"));
    EXPECT_EQ(client.listener.counters().junk, 1U);
}

TEST(Session, APacketIsRefusedIfAnyBitIsAlteredOrItIsCutShort) {
    RawClient client;
    Connection& connection = client.connect();
    const Bytes packet = client.next_packet({.unreliable = as_bytes("good")});
    for (std::size_t bit = 0; bit < packet.size() * 8; ++bit) {
        Bytes altered = packet;
        altered[bit / 8] ^= 1U << bit % 8;
        client.send(altered);
        client.send(ByteView{packet}.first(bit / 8));
    }
    EXPECT_EQ(client.listener.counters().junk, packet.size() * 16);
    EXPECT_EQ(connection.receive(), std::nullopt);
    client.send(packet);
    EXPECT_EQ(connection.receive(), message("good"));
}

TEST(Session, APacketIsTakenOnceHoweverLateItsReplayComes) {
    RawClient client;
    Connection& connection = client.connect();
    const Bytes packet = client.next_packet({.unreliable = as_bytes("once")});
    client.send(client.next_packet({}));  // It overtakes.
    for (int i = 0; i < 2000; ++i) {
        client.send(packet);
        client.send(client.next_packet({}));
    }
    EXPECT_EQ(connection.receive(), message("once"));
    EXPECT_EQ(connection.receive(), std::nullopt);
    EXPECT_EQ(client.listener.counters().junk, 1999U);
}

TEST(Session, APacketReflectedToItsSenderIsJunk) {
    Rig rig;
    auto& client = rig.join();
    Connection& sender = rig.server_end(client);
    for (int i = 0; i < 5; ++i) sender.flush(rig.network.now(), as_bytes("down"), 0);
    rig.network.advance(30ms);
    rig.listener.receive(rig.network.now(), client.host->address(), client.last_received);
    EXPECT_EQ(sender.receive(), std::nullopt);
    EXPECT_EQ(rig.listener.counters().junk, 1U);
}

TEST(Session, AClientThatStopsAcknowledgingHasABoundedQueueAndIsDroppedWithAReason) {
    std::optional<CloseReason> reported;
    RawClient client{{}, {.closed = [&](SessionId /*id*/, CloseReason why) { reported = why; }}};
    client.connect();
    int refused = 0;
    while (Connection* connection = client.listener.find(client.reply.session)) {
        ASSERT_LT(client.now, 10s);
        client.now += 50ms;
        if (!connection->send_reliable(Bytes(50'000))) ++refused;
        ASSERT_LE(connection->reliable_backlog(), max_reliable_backlog_bytes);
        connection->flush(client.now, {}, 1000);
        client.send(client.next_packet({}));
        client.listener.update(client.now);
    }
    EXPECT_GT(refused, 0);
    EXPECT_EQ(reported, CloseReason::not_acknowledging);
    EXPECT_EQ(Packet::decode(client.open(client.answers.back()))->close, reported);
}

TEST(Session, AcknowledgingWhatWasNeverSentChangesNothing) {
    RawClient client;
    Connection& connection = client.connect();
    connection.send_reliable(message("kept"));
    connection.flush(client.now, {}, 0);
    client.send(client.next_packet({.acks = {.latest = 2, .earlier = ~0U, .held_ms = 0}}));
    EXPECT_EQ(connection.reliable_backlog(), 4U);
    client.send(client.next_packet({.acks = {.latest = 1, .earlier = ~0U, .held_ms = 200}}));
    EXPECT_EQ(connection.reliable_backlog(), 0U);
    EXPECT_EQ(connection.rtt().latest, 0ms);
}

TEST(Session, AMalformedPacketOrAnEndlessMessageEndsIt) {
    std::vector<CloseReason> reasons;
    const ListenerEvents events{
        .closed = [&](SessionId /*id*/, CloseReason why) { reasons.push_back(why); }};
    RawClient garbled{{}, events};
    garbled.connect();
    garbled.send(garbled.seal(DatagramType::packet, 1, Bytes(20, 0xff)));

    RawClient endless{{}, events};
    endless.connect();
    const Bytes piece(max_reliable_bytes / 512);
    for (std::uint16_t i = 0; i < 513; ++i) {
        ASSERT_EQ(endless.listener.session_count(), 1U);
        endless.now += 10ms;
        endless.send(endless.next_packet({.fragments = {{.number = i, .data = piece}}}));
    }
    EXPECT_THAT(reasons, ElementsAre(CloseReason::protocol_error, CloseReason::protocol_error));
}

TEST(Session, PacketsBeyondTheRateAreDroppedAndCountedAndTheSessionGoesOn) {
    RawClient client{{.packets_per_session = {.burst = 10, .interval = 100ms}}};
    const Connection& connection = client.connect();
    const auto send_packets = [&](int count) {
        for (int i = 0; i < count; ++i) client.send(client.next_packet({}));
    };
    send_packets(50);
    EXPECT_EQ(connection.traffic().packets_received, 10U);
    EXPECT_EQ(client.listener.counters().packets_over_limit, 40U);

    client.now += 300ms;
    send_packets(50);
    EXPECT_EQ(connection.traffic().packets_received, 13U);

    client.send(client.next_packet({.close = CloseReason::left}));
    EXPECT_EQ(client.listener.session_count(), 0U);
}

TEST(Session, ForgedPacketsDoNotSpendItsAllowance) {
    RawClient client{{.packets_per_session = {.burst = 1, .interval = 1s}}};
    const Connection& connection = client.connect();
    Bytes forged = client.next_packet({});
    forged.back() ^= 1U;
    client.send(forged);
    client.send(client.next_packet({}));
    EXPECT_EQ(connection.traffic().packets_received, 1U);
}

TEST(Session, ARepeatedCloseIsNotJunk) {
    RawClient client;
    client.connect();
    for (int i = 0; i < 4; ++i) client.send(client.next_packet({.close = CloseReason::left}));
    EXPECT_EQ(client.listener.counters().junk, 0U);

    ++client.reply.session;
    client.send(client.next_packet({}));
    EXPECT_EQ(client.listener.counters().junk, 1U);
}

TEST(Session, AFlatBufferAtAnOddOffsetInADatagramIsDeliveredAligned) {
    RawClient client;
    Connection& connection = client.connect();
    const Bytes table = Verdict{.reason = "odd", .rules_version = 7}.encode();
    for (std::uint16_t offset = 0; offset < 8; ++offset) {
        const Bytes padding(offset);
        client.send(
            client.next_packet({.fragments = {{offset, true, padding}}, .unreliable = table}));
        connection.receive();
        const Bytes delivered = connection.receive().value();
        EXPECT_EQ(std::bit_cast<std::uintptr_t>(delivered.data()) % alignof(std::max_align_t), 0U);
        EXPECT_EQ(flatbuffers::GetRoot<fb::Verdict>(delivered.data())->rules_version(), 7U);
    }
}

}  // namespace
}  // namespace sortie::testing
