#include <cstdlib>
#include <future>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "shared/core/text.hpp"
#include "shared/net/transport/listener.hpp"
#include "shared/net/transport/udp_socket.hpp"

namespace sortie::testing {
namespace {

using namespace std::chrono_literals;

/// Sends every message back, until its one client has left.
struct EchoServer {
    KeyPair backend = KeyPair::generate();
    SocketGroup group;
    UdpSocket socket{ipv4({127, 0, 0, 1}), group};
    SessionId session = 0;
    JoinRequest request;
    std::size_t backlog = 0;
    std::optional<CloseReason> closed;
    Listener listener{{.rules_version = 7, .password = "sesame", .token_key = backend.public_key},
                      socket.sender(),
                      {[this](SessionId id, const JoinRequest& asked) {
                           session = id;
                           request = asked;
                           return std::nullopt;
                       },
                       [this](SessionId /*id*/, CloseReason reason) { closed = reason; }}};

    void serve() {
        group.wait_until(monotonic_time() + 10ms);
        while (const auto in = socket.receive()) {
            listener.receive(monotonic_time(), in->from, in->bytes);
            if (Connection* connection = listener.find(session)) echo(*connection);
        }
    }

    void echo(Connection& connection) {
        while (const auto message = connection.receive()) {
            connection.send_reliable(*message);
            connection.flush(monotonic_time(), {}, 10'000);
        }
        backlog = connection.reliable_backlog();
    }
};

TEST(ReferenceClient, OneOnAnIndependentNoiseLibraryJoinsAndExchangesAMessage) {
    EchoServer server;
    const std::string command =
        fmt::format("/usr/bin/python3 '{}' {} {} {} sesame", REFERENCE_CLIENT,
                    server.socket.local_address().port, to_hex(server.listener.public_key()),
                    to_hex(server.backend.seed.bytes));
    auto status = std::async(std::launch::async, [&] { return std::system(command.c_str()); });
    while (status.wait_for(0s) != std::future_status::ready) server.serve();
    ASSERT_EQ(status.get(), 0) << "it needs python3-dissononce and python3-flatbuffers";
    // Its Close may still be on its way. Only a test that is failing waits this long.
    for (const Time end = monotonic_time() + 20s; !server.closed && monotonic_time() < end;)
        server.serve();

    EXPECT_EQ(server.request.name, "Ada");
    EXPECT_EQ(server.request.claims->player_id, "ada");
    EXPECT_EQ(server.request.claims->loadout, "rifle");
    EXPECT_EQ(server.backlog, 0U);
    EXPECT_EQ(server.closed, CloseReason::left);
    EXPECT_EQ(server.listener.counters().junk, 0U);
}

}  // namespace
}  // namespace sortie::testing
