#include <gmock/gmock.h>

#include "rig.hpp"

namespace sortie::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

TEST(Channels, AnUnreliableMessageCostsThirtyFourBytesAndMayFillADatagram) {
    Rig rig;
    auto& client = rig.join();
    const Bytes largest = noise_bytes(max_unreliable_bytes, 1);
    Connection& sender = rig.server_end(client);

    EXPECT_EQ(sender.flush(rig.network.now(), message("x"), 0), 35U);
    EXPECT_EQ(sender.flush(rig.network.now(), largest, 0), max_datagram_bytes);
    EXPECT_THROW(sender.flush(rig.network.now(), Bytes(largest.size() + 1), 0), std::length_error);
    rig.run(100ms);
    EXPECT_THAT(client.inbox, ElementsAre(message("x"), largest));
}

TEST(Channels, ReliableMessagesOfAnySizeArriveOnceAndInOrderOverAnAwfulLink) {
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        Rig rig{{}, seed};
        auto& client = rig.join({}, awful_link);
        ASSERT_TRUE(client.connected()) << seed;
        std::vector<Bytes> sent;
        for (const std::size_t size : {0, 1, 1163, 1164, 1165, 2328, 0, 30'000, 7}) {
            sent.push_back(noise_bytes(size, seed));
            ASSERT_TRUE(rig.server_end(client).send_reliable(sent.back()));
            ASSERT_TRUE(client.connector.connection().send_reliable(sent.back()));
        }
        rig.run(10s);
        EXPECT_EQ(client.inbox, sent) << seed;
        EXPECT_EQ(rig.server_inbox[client.session], sent) << seed;
        EXPECT_EQ(rig.server_end(client).reliable_backlog(), 0U) << seed;
    }
}

TEST(Channels, AReliableMessageAfterFortyThousandPacketsArrivesOnceAndSoDoThoseAcrossTheWrap) {
    Rig rig;
    rig.ticks_per_flush = 1;
    auto& client = rig.join({}, {.delay = 30ms, .jitter = 10ms, .loss = 0.2F, .duplication = 0.1F});
    Connection& sender = rig.server_end(client);
    while (sender.traffic().packets_sent < 40'000) rig.step();

    std::vector<Bytes> sent{message("at last")};
    sender.send_reliable(sent.back());
    rig.run(2s);
    ASSERT_EQ(client.inbox, sent);

    // Both the acknowledged counter and the fragment number have 16 bits.
    while (sent.size() < 70'000 || sender.traffic().packets_sent < 70'000) {
        for (int i = 0; i < 3; ++i) {
            sent.push_back(message(std::to_string(sent.size())));
            ASSERT_TRUE(sender.send_reliable(sent.back()));
        }
        rig.step();
    }
    rig.run(3s);
    EXPECT_TRUE(client.inbox == sent);
}

TEST(Channels, NothingIsResentOnALinkThatOnlyJittersOrWhileThePeerStalls) {
    Rig rig;
    auto& client = rig.join({}, {.delay = 200ms, .jitter = 20ms});
    Connection& sender = rig.server_end(client);
    for (int i = 0; i < 200; ++i) {
        sender.send_reliable(message("event"));
        rig.run(50ms);
    }
    client.host->set_link({.delay = 3s});
    sender.send_reliable(message("event"));
    rig.run(8s);
    EXPECT_EQ(client.inbox.size(), 201U);
    EXPECT_EQ(sender.traffic().fragments_resent, 0U);
}

TEST(Channels, ALostMessageIsResentOnceAfterAboutOneRoundTrip) {
    Rig rig;
    auto& client = rig.join({}, {.delay = 100ms});
    rig.run(2s);
    Connection& sender = rig.server_end(client);
    sender.send_reliable(message("lost"));
    rig.server->set_partitioned(true);
    sender.flush(rig.network.now(), {}, 0);
    rig.server->set_partitioned(false);

    // Three crossings, and the wait for a flush before each and for the reader.
    rig.run(3 * 100ms + 50ms + 34ms + 50ms + 17ms);
    EXPECT_THAT(client.inbox, ElementsAre(message("lost")));
    rig.run(2s);
    EXPECT_EQ(sender.traffic().fragments_resent, 1U);
    EXPECT_EQ(sender.traffic().packets_lost, 1U);
}

struct Download {
    double seconds = 0;
    double bytes_per_byte = 0;
};

Download download_four_mebibytes(const LinkProfile& link) {
    Rig rig;
    rig.ticks_per_flush = 1;
    rig.budget = 100'000;
    auto& client = rig.join({}, link);
    Connection& sender = rig.server_end(client);
    const std::vector<Bytes> blocks(8, noise_bytes(max_reliable_bytes, 3));
    for (const Bytes& block : blocks) EXPECT_TRUE(sender.send_reliable(block));

    const Time start = rig.network.now();
    while (client.inbox.size() < blocks.size() && rig.network.now() < 60s) rig.step();
    EXPECT_TRUE(client.inbox == blocks);
    const Download result{std::chrono::duration<double>(rig.network.now() - start).count(),
                          static_cast<double>(sender.traffic().bytes_sent) / (4 << 20)};
    ::testing::Test::RecordProperty("seconds", std::to_string(result.seconds));
    ::testing::Test::RecordProperty("bytes_per_byte", std::to_string(result.bytes_per_byte));
    return result;
}

TEST(Channels, ADownloadOnACleanLinkRunsAtThePacketLimitAndWastesNothing) {
    const Download download = download_four_mebibytes(short_link);
    EXPECT_LT(download.seconds, 7.7);
    EXPECT_LT(download.bytes_per_byte, 1.04);
}

TEST(Channels, ADownloadOnAnAwfulLinkResendsLittleMoreThanWasLost) {
    const Download download = download_four_mebibytes(awful_link);
    EXPECT_LT(download.seconds, 15);
    EXPECT_LT(download.bytes_per_byte, 1.45);  // The loss and the headers alone make it 1.29.
}

TEST(Channels, AFlushStopsOnceItsBudgetIsSpent) {
    Rig rig;
    Connection& sender = rig.server_end(rig.join());
    const Time now = rig.network.now();
    sender.send_reliable(message("abc"));
    EXPECT_EQ(sender.reliable_due_bytes(), 7U);
    EXPECT_EQ(sender.flush(now, message("de"), 0), packet_overhead_bytes + 2 + 7);
    EXPECT_EQ(sender.reliable_due_bytes(), 0U);
    EXPECT_EQ(sender.reliable_backlog(), 3U);

    sender.send_reliable(Bytes(100'000));
    EXPECT_EQ(sender.flush(now, {}, 0), 1200U);
    EXPECT_EQ(sender.flush(now, {}, 2400), 2400U);
    EXPECT_EQ(sender.flush(now, {}, 2401), 3600U);
    EXPECT_EQ(sender.flush(now, {}, 100'000), 1200 * max_packets_per_flush);
}

TEST(Channels, TheReliableQueueIsBoundedInBytesAndInMessages) {
    Rig rig;
    Connection& large = rig.server_end(rig.join());
    EXPECT_FALSE(large.send_reliable(Bytes(max_reliable_bytes + 1)));
    for (int i = 0; i < 8; ++i) EXPECT_TRUE(large.send_reliable(Bytes(max_reliable_bytes)));
    EXPECT_FALSE(large.send_reliable(Bytes(1)));

    Connection& many = rig.server_end(rig.join());
    for (int i = 0; i < 16'384; ++i) ASSERT_TRUE(many.send_reliable({}));
    EXPECT_FALSE(many.send_reliable({}));
}

TEST(Channels, AReaderThatFallsBehindHoldsABoundedNumberAndLosesNothing) {
    Rig rig;
    rig.ticks_per_flush = 1;
    rig.budget = 100'000;
    auto& client = rig.join();
    client.reading = false;
    for (int i = 0; i < 10'000; ++i) rig.server_end(client).send_reliable(message("x"));
    rig.run(3s);
    ASSERT_THAT(client.inbox, IsEmpty());
    EXPECT_GE(rig.server_end(client).reliable_backlog(), 10'000U - 4096 - 1024);

    client.reading = true;
    rig.run(3s);
    EXPECT_EQ(client.inbox.size(), 10'000U);
}

TEST(Channels, TheRoundTripLeavesOutTheWaitForThePeersFlush) {
    Rig rig;
    auto& client = rig.join({}, {.delay = 51ms});
    rig.run(2s);
    for (const Connection* end : {&rig.server_end(client), &client.connector.connection()}) {
        EXPECT_THAT(end->rtt().latest,
                    ::testing::AllOf(::testing::Ge(102ms), ::testing::Lt(103ms)));
        EXPECT_LT(std::chrono::abs(end->rtt().smoothed - 102ms), 1ms);
    }
}

}  // namespace
}  // namespace sortie::testing
