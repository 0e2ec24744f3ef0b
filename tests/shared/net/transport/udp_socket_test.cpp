#include "shared/net/transport/udp_socket.hpp"

#include <cstring>

#include <gmock/gmock.h>
#include <malloc.h>
#include <netinet/in.h>
#include <poll.h>

#include "rig.hpp"
#include "shared/net/transport/handshake.hpp"
#include "tests/support/errors.hpp"

namespace sortie::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr Address loopback = ipv4({127, 0, 0, 1});

/// Only a test that is failing ever waits this long.
Time patience() {
    return monotonic_time() + 20s;
}

TEST(Addresses, TheyAreWrittenAsTheyAreRead) {
    for (const char* text : {"127.0.0.1:7777", "[::1]:1", "[::]:65535", "[fd00::]:5",
                             "[2001:db8:0:1::5]:80", "[1:0:2:3:4:5:6:7]:80"}) {
        EXPECT_EQ(to_string(resolve_address(text)), text);
    }
    EXPECT_EQ(to_string(resolve_address("localhost:80")), "127.0.0.1:80");
}

TEST(Addresses, AMalformedOneIsExplained) {
    for (const char* text : {"", "localhost", ":80", "::1", "::1:80", "[::1]"}) {
        EXPECT_THAT(error_from([&] { resolve_address(text); }), HasSubstr("is not HOST:PORT"));
    }
    for (const char* text : {"localhost:", "localhost:0", "localhost:65536", "[::1]:8x"}) {
        EXPECT_THAT(error_from([&] { resolve_address(text); }), HasSubstr("from 1 to 65535"));
    }
}

TEST(Addresses, ASubnetHoldsThoseThatShareItsPrefix) {
    EXPECT_TRUE(parse_subnet("10.16.0.0/12").contains(ipv4({10, 31, 255, 255})));
    EXPECT_FALSE(parse_subnet("10.16.0.0/12").contains(ipv4({10, 32, 0, 0})));
    EXPECT_FALSE(parse_subnet("10.0.0.1").contains(ipv4({10, 0, 0, 0})));
    EXPECT_FALSE(parse_subnet("0.0.0.0/0").contains(resolve_host("::1", 0)));
    EXPECT_TRUE(parse_subnet("fc00::/7").contains(resolve_host("fd12::1", 0)));
    for (const char* text : {"10.0.0.0/33", "10.0.0.0/", "lan/8"}) {
        EXPECT_THAT(error_from([&] { parse_subnet(text); }), HasSubstr("is not a subnet"));
    }
}

TEST(UdpSocket, ATakenPortIsNamed) {
    const UdpSocket first{loopback};
    EXPECT_THAT(error_from([&] { const UdpSocket second{first.local_address()}; }),
                HasSubstr(fmt::format("UDP port {} is taken", first.local_address().port)));
}

TEST(UdpSocket, AWaitGivesTheReadableSocketsUntilTheyAreDrained) {
    SocketGroup group;
    std::vector<std::unique_ptr<UdpSocket>> sockets(200);
    for (auto& socket : sockets) socket = std::make_unique<UdpSocket>(loopback, group);
    const Time deadline = monotonic_time() + 2ms;
    EXPECT_TRUE(group.wait_until(deadline).empty());
    EXPECT_GE(monotonic_time(), deadline);

    sockets.pop_back();
    sockets[0]->send(sockets[150]->local_address(), Bytes(5000));
    EXPECT_THAT(group.wait_until(patience()), ElementsAre(sockets[150].get()));
    EXPECT_THAT(group.wait_until(patience()), ElementsAre(sockets[150].get()));
    const auto received = sockets[150]->receive();
    EXPECT_EQ(received->from, sockets[0]->local_address());
    EXPECT_EQ(received->bytes.size(), max_datagram_bytes + 1);
    EXPECT_TRUE(group.wait_until(monotonic_time()).empty());
}

TEST(UdpSocket, TheIpv6WildcardServesBothFamilies) {
    if (error_from([] { const UdpSocket probe{resolve_host("::1", 0)}; }) != "(no error)") {
        GTEST_SKIP() << "this machine has no IPv6 loopback";
    }
    SocketGroup group;
    UdpSocket server{resolve_host("::", 0), group};
    for (const char* host : {"127.0.0.1", "::1"}) {
        const Address target = resolve_host(host, server.local_address().port);
        UdpSocket client{local_address_for(target), group};
        client.send(target, as_bytes("ping"));
        ASSERT_THAT(group.wait_until(patience()), ElementsAre(&server));
        server.send(server.receive()->from, as_bytes("pong"));
        ASSERT_THAT(group.wait_until(patience()), ElementsAre(&client));
        EXPECT_EQ(client.receive()->from, target);
    }
}

/// A listener and one client on real sockets. The protocol's own clock stands still.
struct OverLoopback : ::testing::Test {
    SocketGroup group;
    UdpSocket server_socket{loopback, group};
    UdpSocket client_socket{loopback, group};
    SessionId session = 0;
    Listener listener{{.packets_per_session = {.burst = 1000, .interval = 1s}},
                      server_socket.sender(),
                      {[this](SessionId id, const JoinRequest&) {
                          session = id;
                          return std::nullopt;
                      }}};
    Connector connector{{.server = server_socket.local_address()}, client_socket.sender()};

    void SetUp() override {
        connector.update(0s);
        ASSERT_TRUE(pump_until([&] { return connector.state() == ConnectState::connected; }));
    }

    bool pump_until(const std::function<bool()>& done) {
        while (!done()) {
            if (group.wait_until(patience()).empty()) return false;
            while (const auto in = server_socket.receive())
                listener.receive(0s, in->from, in->bytes);
            while (const auto in = client_socket.receive()) connector.receive(0s, in->bytes);
        }
        return true;
    }

    bool message_gets_through() {
        connector.connection().flush(0s, as_bytes("input"), 0);
        return pump_until([&] { return listener.find(session)->receive() == message("input"); });
    }
};

/// The descriptor behind one of this test's IPv4 sockets.
int descriptor_of(const UdpSocket& socket, sockaddr_in& bound) {
    for (int descriptor = 0; descriptor < 1024; ++descriptor) {
        socklen_t size = sizeof bound;
        if (getsockname(descriptor, reinterpret_cast<sockaddr*>(&bound), &size) != 0) continue;
        const bool same_port = ntohs(bound.sin_port) == socket.local_address().port;
        if (bound.sin_family == AF_INET && same_port) return descriptor;
    }
    return -1;
}

TEST_F(OverLoopback, TheErrorThatAVanishedPeerCausesDisturbsNoOther) {
    // Connected to itself, a socket keeps its port but is unreachable to all others.
    const UdpSocket vanished{loopback};
    sockaddr_in bound{};
    const int peer = descriptor_of(vanished, bound);
    ASSERT_EQ(connect(peer, reinterpret_cast<sockaddr*>(&bound), sizeof bound), 0);
    // Linux reports that only on request, where Windows always does.
    const int on = 1;
    pollfd server{.fd = descriptor_of(server_socket, bound)};
    ASSERT_EQ(setsockopt(server.fd, IPPROTO_IP, IP_RECVERR, &on, sizeof on), 0);

    server_socket.send(vanished.local_address(), as_bytes("anyone there?"));
    ASSERT_EQ(poll(&server, 1, 20'000), 1);
    ASSERT_EQ(server.revents, POLLERR);
    EXPECT_EQ(server_socket.receive(), std::nullopt);
    EXPECT_TRUE(message_gets_through());
    EXPECT_EQ(listener.counters().junk, 0U);
}

TEST_F(OverLoopback, ABurstOfJunkNeitherGrowsMemoryNorDisturbsASession) {
    UdpSocket stranger{loopback};
    Random random{1};
    const auto burst = [&] {
        for (int i = 0; i < 20; ++i) {
            Bytes junk = noise_bytes(1 + random.below(1500), random.bits());
            junk[0] %= 8;
            if (i % 2 == 0 && junk.size() > 5) std::memcpy(&junk[1], &session, sizeof session);
            stranger.send(server_socket.local_address(), junk);
        }
        stranger.send(server_socket.local_address(),
                      Hello{{static_cast<std::uint8_t>(random.bits())}}.encode());
        ASSERT_TRUE(message_gets_through());
    };
    burst();
    const std::size_t heap_before = mallinfo2().uordblks;
    for (int i = 1; i < 500; ++i) burst();

    // The allocator counts the freed blocks that it caches, of which there are few.
    EXPECT_LT(mallinfo2().uordblks, heap_before + 200'000);
    EXPECT_TRUE(pump_until([&] { return listener.counters().junk == 10'000U; }));
    EXPECT_EQ(listener.handshake_count(), 1U);
}

}  // namespace
}  // namespace sortie::testing
