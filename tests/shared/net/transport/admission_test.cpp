#include <gmock/gmock.h>

#include "raw_client.hpp"
#include "rig.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

std::optional<Refusal> try_password(Rig& rig, const Address& from, const std::string& password) {
    auto& client = rig.join(rig.network.add_host(from, short_link), {.password = password});
    EXPECT_EQ(client.connected(), !client.connector.refusal());
    return client.connector.refusal();
}

TEST(Password, OnlyTheExactOneAdmits) {
    Rig rig{{.password = "sesame"}};
    for (const char* guess : {"", "sesam", "sesame ", "Sesame"}) {
        EXPECT_EQ(rig.join({.password = guess}).connector.refusal(), Refusal::wrong_password);
    }
    EXPECT_TRUE(rig.requests.empty());
    EXPECT_TRUE(rig.join({.password = "sesame"}).connected());
}

TEST(Password, ItIsNeitherOnTheWireNorInARefusal) {
    Rig rig{{.password = "sesame-right"}};
    auto& client = rig.join({.password = "sesame-wrong", .token = "sesame-token"});
    ASSERT_EQ(Envelope::of(client.last_sent)->type, DatagramType::join);
    EXPECT_THAT(std::string{as_text(client.last_sent)}, Not(HasSubstr("sesame")));
    EXPECT_THAT(client.connector.why_closed(), Not(HasSubstr("sesame")));
}

TEST(Password, AfterFiveWrongGuessesASourceMustWaitEvenWithTheRightOne) {
    Rig rig{{.password = "sesame"}};
    const auto guesser = [](std::uint16_t port) { return ipv4({10, 5, 5, 5}, port); };
    for (std::uint16_t port = 1; port <= 5; ++port) {
        EXPECT_EQ(try_password(rig, guesser(port), "guess"), Refusal::wrong_password);
    }
    EXPECT_EQ(try_password(rig, guesser(6), "sesame"), Refusal::rate_limited);
    EXPECT_EQ(rig.listener.counters().rate_limited, 1U);
    EXPECT_EQ(try_password(rig, ipv4({10, 5, 5, 6}, 1), "sesame"), std::nullopt);
    rig.run(10s);
    EXPECT_EQ(try_password(rig, guesser(7), "sesame"), std::nullopt);
}

TEST(Password, OneHandshakeIsOneGuess) {
    RawClient client{{.password = "sesame"}};
    client.exchange_keys();
    EXPECT_EQ(client.ask(Join{.password = "guess"}.encode()).refusal, Refusal::wrong_password);
    EXPECT_EQ(client.ask(Join{.password = "sesame"}.encode()).refusal, Refusal::wrong_password);
}

TEST(RateLimits, AnIpv6NetworkIsOneSource) {
    RateLimiter limiter{{.burst = 1, .interval = 1s}, 1000, VirtualNetwork{1}.seeded_random()};
    limiter.charge(0s, {{0xfd, 0, 0, 0, 0, 0, 0, 1, 1}});
    EXPECT_FALSE(limiter.allows(999ms, {{0xfd, 0, 0, 0, 0, 0, 0, 1, 2}}));
    EXPECT_TRUE(limiter.allows(999ms, {{0xfd, 0, 0, 0, 0, 0, 0, 2, 1}}));
    EXPECT_TRUE(limiter.allows(1s, {{0xfd, 0, 0, 0, 0, 0, 0, 1, 1}}));
}

/// How many of 20 hellos with good cookies, all at one moment, get a key exchange.
std::uint64_t handshakes_granted(ListenerOptions options, Address (*source)(std::uint8_t)) {
    options.random = VirtualNetwork{1}.seeded_random();
    RawClient client{std::move(options)};
    for (std::uint8_t i = 1; i <= 20; ++i) {
        client.address = source(i);
        client.send(client.hello_with_cookie());
    }
    const ListenerCounters& counters = client.listener.counters();
    EXPECT_EQ(counters.handshakes + counters.rate_limited, 20U);
    return counters.handshakes;
}

TEST(RateLimits, HandshakesAreLimitedBySourceAndInAllExceptFromTheAllowList) {
    ListenerOptions options{.handshakes_per_source = {3, 1s}, .handshakes_in_all = {10, 1s}};
    const auto one_host = [](std::uint8_t i) { return ipv4({10, 0, 0, 2}, i); };
    const auto many_hosts = [](std::uint8_t i) { return ipv4({10, 0, 0, i}, 1); };
    const auto loopback = [](std::uint8_t i) { return ipv4({127, 0, 0, 1}, i); };
    EXPECT_EQ(handshakes_granted(options, one_host), 3U);
    EXPECT_EQ(handshakes_granted(options, many_hosts), 10U);
    EXPECT_EQ(handshakes_granted(options, loopback), 20U);

    options.allow_list = {{ipv4({10, 0, 0, 0}), 96 + 24}};
    EXPECT_EQ(handshakes_granted(options, one_host), 20U);
    EXPECT_EQ(handshakes_granted(options, loopback), 3U);
}

TEST(RateLimits, ALimitedClientGetsInOnARetry) {
    Rig rig{{.handshakes_in_all = {1, 2s}}};
    EXPECT_TRUE(rig.join().connected());
    EXPECT_TRUE(rig.join().connected());
    EXPECT_GT(rig.network.now(), 2s);
}

struct TokenServer : ::testing::Test {
    KeyPair backend = KeyPair::generate();
    TokenClaims claims{.player_id = "ada", .match = "m1", .loadout = "rifle", .expires = 2000};
    std::string token = issue_token(claims, backend);
    std::int64_t clock = 1999;
    Rig rig{{.token_key = backend.public_key, .wall_clock = [this] { return clock; }}};

    std::optional<Refusal> refusal_of(const std::string& text) {
        return rig.join({.token = text}).connector.refusal();
    }
};

TEST_F(TokenServer, ItsClaimsReachTheServerAndOverruleTheRequest) {
    ASSERT_TRUE(rig.join({.token = token, .request = {.match = "other"}}).connected());
    EXPECT_EQ(rig.requests[0].claims, claims);
    EXPECT_EQ(rig.requests[0].match, "m1");
}

TEST_F(TokenServer, AMissingForeignAlteredOrExpiredTokenIsRefused) {
    EXPECT_EQ(refusal_of(""), Refusal::bad_token);
    EXPECT_EQ(refusal_of(issue_token(claims, KeyPair::generate())), Refusal::bad_token);
    std::string extended = token;
    extended[7] = 'B';  // Within the expiry.
    ASSERT_GT(Token::parse(extended)->claims.expires, claims.expires);
    EXPECT_EQ(refusal_of(extended), Refusal::bad_token);
    clock = 2000;
    EXPECT_EQ(refusal_of(token), Refusal::expired_token);
    EXPECT_TRUE(rig.requests.empty());
}

TEST_F(TokenServer, ATokenServesOneSessionAtATimeAndAgainAfterADrop) {
    auto& first = rig.join({.token = token});
    EXPECT_EQ(refusal_of(token), Refusal::token_in_use);
    first.host->set_partitioned(true);
    rig.run(11s);
    EXPECT_TRUE(rig.join({.token = token}).connected());
}

}  // namespace
}  // namespace sortie::testing
