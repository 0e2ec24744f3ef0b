#include "server/udp_server.hpp"

#include <set>

#include <gmock/gmock.h>

#include "server/buffer_warnings.hpp"
#include "shared/client/client.hpp"
#include "tests/harness/stages.hpp"

namespace sortie::testing {
namespace {

TEST(UdpServer, AWholeSessionComesFromTheAddressThatWasAsked) {
    UdpServer server{ipv4({}), stage_of(""), {}};
    ClientOptions options;
    options.dial.server = ipv4({127, 0, 0, 2}, server.address().port);
    UdpSocket socket{ipv4({127, 0, 0, 1})};
    Client client{options, socket.sender()};

    std::set<Address> sources;
    server.run([&] {
        while (const auto datagram = socket.receive()) {
            sources.insert(datagram->from);
            client.receive(monotonic_time(), datagram->bytes);
        }
        client.update(monotonic_time(), {});
        return client.state() == ClientState::playing || client.state() == ClientState::closed;
    });
    EXPECT_EQ(client.state(), ClientState::playing) << client.why_closed();
    EXPECT_EQ(sources, std::set{options.dial.server});
}

TEST(UdpServer, AWarningNamesTheLimitThatCutABuffer) {
    std::vector<std::string> lines;
    warn_of_small_buffers(
        212'992, UdpSocket::wanted_buffer_bytes,
        [&](LogLevel /*level*/, std::string_view line) { lines.emplace_back(line); });
    EXPECT_THAT(lines,
                ::testing::ElementsAre(::testing::ContainsRegex("212992 bytes.*rmem_max=4194304")));
}

}  // namespace
}  // namespace sortie::testing
