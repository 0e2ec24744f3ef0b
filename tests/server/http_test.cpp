
#include <array>
#include <atomic>
#include <list>

#include <arpa/inet.h>
#include <gmock/gmock.h>
#include <sys/socket.h>
#include <unistd.h>

#include "server/operation/routes.hpp"
#include "shared/net/transport/udp_socket.hpp"
#include "tests/support/errors.hpp"

namespace sortie::testing {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class TcpClient {
public:
    explicit TcpClient(std::uint16_t port) : socket_(socket(AF_INET, SOCK_STREAM, 0)) {
        const sockaddr_in to{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
        EXPECT_EQ(connect(socket_, reinterpret_cast<const sockaddr*>(&to), sizeof to), 0);
    }
    TcpClient(const TcpClient&) = delete;
    TcpClient& operator=(const TcpClient&) = delete;
    ~TcpClient() { close(socket_); }

    /// All that comes back before the server hangs up.
    std::string exchange(std::string_view request) const {
        send(socket_, request.data(), request.size(), MSG_NOSIGNAL);
        std::string reply;
        std::array<char, 4096> piece{};
        while (true) {
            const ssize_t size = recv(socket_, piece.data(), piece.size(), 0);
            if (size <= 0) return reply;
            reply.append(piece.data(), size);
        }
    }

private:
    int socket_;
};

struct Http : ::testing::Test {
    std::atomic<bool> stalled = false;
    HttpEndpoint endpoint{
        ipv4({127, 0, 0, 1}), Routes{[this] {
            const Time age = std::chrono::hours{stalled ? 1 : -1};
            return Metrics{.server = {.ticks = 42}, .sessions = 3, .taken = monotonic_time() - age};
        }}};

    std::string ask(const std::string& request) const {
        return TcpClient{endpoint.address().port}.exchange(request + " HTTP/1.1\r\n\r\n");
    }
};

TEST(Readiness, AnOverloadedServerIsHealthyButNotReadyAndNamesTheHeavyMatch) {
    const HttpEndpoint endpoint{ipv4({127, 0, 0, 1}), Routes{[] {
                                    return Metrics{
                                        .taken = monotonic_time() + std::chrono::hours{1},
                                        .overloaded = true,
                                        .by_match = {{7, 0.25, true}}};
                                }}};
    const auto ask = [&](const std::string& path) {
        return TcpClient{endpoint.address().port}.exchange("GET " + path + " HTTP/1.1\r\n\r\n");
    };
    EXPECT_THAT(ask("/healthz"), StartsWith("HTTP/1.1 200"));
    EXPECT_THAT(ask("/readyz"), StartsWith("HTTP/1.1 503"));
    const std::string metrics = ask("/metrics");
    EXPECT_THAT(metrics, HasSubstr("\nsortie_overloaded 1\n"));
    EXPECT_THAT(metrics, HasSubstr("\nsortie_heavy_matches 1\n"));
    EXPECT_THAT(metrics, HasSubstr("\nsortie_match_tick_seconds{match=\"7\"} 0.25\n"));
}

TEST_F(Http, HealthFailsOnceTicksStallButMetricsAreStillServed) {
    EXPECT_THAT(ask("GET /healthz"), StartsWith("HTTP/1.1 200"));
    EXPECT_THAT(ask("GET /readyz?probe=1"), StartsWith("HTTP/1.1 200"));
    stalled = true;
    EXPECT_THAT(ask("GET /healthz"), StartsWith("HTTP/1.1 503"));
    EXPECT_THAT(ask("GET /readyz"), StartsWith("HTTP/1.1 503"));

    const std::string metrics = ask("GET /metrics");
    EXPECT_THAT(metrics, HasSubstr("# TYPE sortie_ticks_total counter\nsortie_ticks_total 42"));
    EXPECT_THAT(metrics, HasSubstr("# TYPE sortie_sessions gauge\nsortie_sessions 3"));
}

TEST_F(Http, OtherPathsAndMethodsAreRefusedAndHeadHasNoBody) {
    EXPECT_THAT(ask("GET /"), StartsWith("HTTP/1.1 404"));
    EXPECT_THAT(ask("POST /metrics"), StartsWith("HTTP/1.1 405"));
    EXPECT_THAT(ask("HEAD /healthz"), EndsWith("\r\n\r\n"));
}

TEST_F(Http, AMalformedOrOversizedRequestIsHungUpOnAndTheNextIsServed) {
    EXPECT_EQ(ask("\x01\x02"), "");
    EXPECT_EQ(ask("GET /" + std::string(HttpEndpoint::max_request_bytes, 'a')), "");
    EXPECT_THAT(ask("GET /healthz"), StartsWith("HTTP/1.1 200"));
}

TEST_F(Http, IdleConnectionsGiveWayOldestFirst) {
    std::list<TcpClient> idle;
    while (idle.size() < 2 * HttpEndpoint::max_connections)
        idle.emplace_back(endpoint.address().port);
    EXPECT_THAT(ask("GET /healthz"), StartsWith("HTTP/1.1 200"));
    EXPECT_EQ(idle.front().exchange("GET /healthz HTTP/1.1\r\n\r\n"), "");
}

TEST_F(Http, ARequestGoesToTheFirstAddressThatTakesIt) {
    // The endpoint holds its port on 127.0.0.1 alone.
    const std::array addresses{ipv4({127, 0, 0, 2}, endpoint.address().port), endpoint.address()};
    EXPECT_EQ(http_request(addresses, {"GET", "/healthz"}, std::chrono::minutes{2}).status, 200U);
}

TEST_F(Http, ATakenPortNamesTheFlagToChange) {
    EXPECT_THAT(error_from([&] { const HttpEndpoint second{endpoint.address(), {}}; }),
                HasSubstr("--http-port"));
}

}  // namespace
}  // namespace sortie::testing
