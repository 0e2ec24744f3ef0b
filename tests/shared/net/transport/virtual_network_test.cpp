#include <gmock/gmock.h>

#include "rig.hpp"

namespace sortie::testing {
namespace {

/// When each of 4,000 datagrams, all pushed at time 0, comes out.
std::vector<Time> arrivals(const LinkProfile& profile, std::uint64_t seed = 1) {
    LinkConditioner link{profile, seed};
    for (int i = 0; i < 4000; ++i) link.push(0s, {});
    std::vector<Time> times;
    while (const auto due = link.next_due()) {
        EXPECT_FALSE(link.pop(*due - 1us));
        EXPECT_TRUE(link.pop(*due));
        times.push_back(*due);
    }
    return times;
}

TEST(LinkConditioner, EachFaultComesAsOftenAsAsked) {
    EXPECT_EQ(arrivals({.delay = 5ms}), std::vector<Time>(4000, 5ms));
    EXPECT_NEAR(arrivals({.loss = 0.25F}).size(), 3000, 100);
    EXPECT_NEAR(arrivals({.duplication = 0.25F}).size(), 5000, 100);
    EXPECT_NEAR(std::ranges::count(arrivals({.reordering = 0.25F}), 60ms), 1000, 100);

    const auto jittered = arrivals({.delay = 50ms, .jitter = 20ms});
    EXPECT_NEAR(jittered.front().count(), 30'100, 100);
    EXPECT_NEAR(jittered.back().count(), 69'900, 100);
    EXPECT_EQ(arrivals({.jitter = 20ms}).front(), 0ms);
}

TEST(LinkConditioner, ItHoldsABoundedNumber) {
    LinkConditioner link{{}, 1};
    for (int i = 0; i < 10'000; ++i) link.push(0s, {});
    std::size_t held = 0;
    while (link.pop(0s)) ++held;
    EXPECT_EQ(held, LinkConditioner::max_held);
}

TEST(VirtualNetwork, ARunRepeatsByteForByteFromItsSeed) {
    const auto last_datagram = [](std::uint64_t seed) {
        Rig rig{{}, seed};
        rig.join({}, awful_link);
        auto& client = rig.join({}, awful_link);
        rig.run(5s);
        return client.last_sent;
    };
    EXPECT_EQ(last_datagram(7), last_datagram(7));
    EXPECT_NE(last_datagram(7), last_datagram(8));
}

TEST(VirtualNetwork, ADatagramCrossesBothLinksUnlessItsHostHasMoved) {
    VirtualNetwork network{1};
    auto& near = network.add_host({.delay = 3ms});
    auto& far = network.add_host({.delay = 40ms});
    std::vector<Time> heard;
    far.on_receive([&](Time now, const Address& from, ByteView /*datagram*/) {
        EXPECT_EQ(from, near.address());
        heard.push_back(now);
    });
    near.send(far.address(), {});
    network.advance(1s);
    near.send(far.address(), {});
    network.advance(10ms);
    far.move_to({far.address().ip, 1});
    network.advance(1s);
    EXPECT_THAT(heard, ::testing::ElementsAre(43ms));
}

}  // namespace
}  // namespace sortie::testing
