#include <gmock/gmock.h>

#include "raw_client.hpp"
#include "rig.hpp"
#include "shared/net/transport/recent_handshakes.hpp"
#include "tests/support/errors.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(Handshake, TheRequestReachesTheServerAfterThreeRoundTrips) {
    Rig rig;
    const JoinRequest request{
        .name = "Zoë", .spectator = true, .match = "m1", .ticket = ReconnectKey{1, 2, 3}};
    ASSERT_TRUE(rig.join({.request = request}, {.delay = 50ms}).connected());
    EXPECT_LE(rig.network.now(), 300ms + 2 * Rig::tick);
    ASSERT_EQ(rig.requests.size(), 1U);
    EXPECT_EQ(rig.requests[0].name, "Zoë");
    EXPECT_TRUE(rig.requests[0].spectator);
    EXPECT_EQ(rig.requests[0].match, "m1");
    EXPECT_EQ(rig.requests[0].ticket, request.ticket);
    EXPECT_EQ(rig.requests[0].claims, std::nullopt);
}

TEST(Handshake, AHundredClientsOnAwfulLinksAreEachAdmittedOnce) {
    Rig rig;
    std::vector<Rig::Client*> clients(100);
    for (auto& client : clients) client = &rig.dial(rig.network.add_host(awful_link));
    rig.run(5s);
    for (const auto* client : clients) EXPECT_TRUE(client->connected());
    EXPECT_EQ(rig.listener.counters().handshakes, 100U);
    EXPECT_EQ(rig.requests.size(), 100U);
}

TEST(Handshake, EachAddressOfAServerIsTriedUntilOneAnswers) {
    Rig rig;
    const Address silent = rig.network.add_host().address();
    const Address also_silent = rig.network.add_host().address();
    Rig::Client client{
        rig.network.add_host(short_link),
        {.server = silent, .addresses = {silent, also_silent, rig.server->address()}}};
    for (int tick = 0; tick < 60; ++tick) {
        client.connector.update(rig.network.now());
        rig.step();
    }
    ASSERT_TRUE(client.connected());
    EXPECT_EQ(client.connector.connection().peer(), rig.server->address());
    EXPECT_EQ(rig.listener.counters().handshakes, 1U);
}

TEST(Handshake, ARefusalSaysWhy) {
    Rig rig{{.rules_version = 5, .max_sessions = 1}};
    const Connector& old = rig.join({.rules_version = 4}).connector;
    EXPECT_EQ(old.refusal(), Refusal::other_rules_version);
    EXPECT_THAT(old.why_closed(), HasSubstr("(server 5, client 4)"));

    rig.answer = Refusal::draining;
    EXPECT_THAT(rig.join({.rules_version = 5}).connector.why_closed(), HasSubstr("draining"));
    rig.answer.reset();
    EXPECT_TRUE(rig.join({.rules_version = 5}).connected());
    EXPECT_EQ(rig.join({.rules_version = 5}).connector.refusal(), Refusal::full);
    EXPECT_EQ(rig.listener.counters().refused, 3U);
    EXPECT_THAT(rig.closed, IsEmpty());
}

TEST(Handshake, ARefusalFromALaterReleaseIsStillARefusal) {
    Rig rig;
    rig.answer = std::bit_cast<Refusal>(std::uint8_t{200});
    EXPECT_EQ(rig.join().connector.close_reason(), CloseReason::refused);
}

TEST(Handshake, SilenceEndsWithALineThatNamesTheAddress) {
    Rig rig;
    rig.server->set_partitioned(true);
    EXPECT_THAT(rig.join().connector.why_closed(), HasSubstr("no answer from 10.0.0.1:7777"));
}

TEST(Handshake, APinnedKeyKeepsThePasswordFromAnImpostor) {
    Rig rig{{.password = "sesame"}};
    auto& fooled = rig.join({.password = "sesame", .server_key = KeyPair::generate().public_key});
    EXPECT_EQ(fooled.connector.close_reason(), CloseReason::wrong_server_key);
    EXPECT_TRUE(Hello::decode(fooled.last_sent));
    EXPECT_TRUE(
        rig.join({.password = "sesame", .server_key = rig.listener.public_key()}).connected());
}

TEST(Handshake, AnUnprovenAddressIsSentLessThanItSentAndNothingIsKept) {
    RawClient client;
    const Bytes hello = client.hello_with_cookie();
    for (int port = 1; port <= 1000; ++port) {
        client.address.port = static_cast<std::uint16_t>(port);  // The cookie was for port 5000.
        const Bytes answer = client.send(hello);
        ASSERT_TRUE(CookieOffer::decode(answer));
        ASSERT_LT(answer.size(), hello.size());
    }
    EXPECT_THAT(client.send(ByteView{hello}.first(hello.size() - 1)), IsEmpty());
    EXPECT_EQ(client.listener.handshake_count(), 0U);
}

TEST(Handshake, ARecordedOneOpensNoSecondSession) {
    RawClient client;
    const Bytes hello = client.hello_with_cookie();
    client.connect();
    const Bytes join = client.seal(DatagramType::join, 0, Join{}.encode());
    client.listener.close(client.reply.session, CloseReason::kicked);
    for (; client.now < 30s; client.now += 500ms) {
        client.listener.update(client.now);
        client.send(hello);
        client.send(join);
    }
    EXPECT_EQ(client.listener.counters().handshakes, 1U);
    EXPECT_EQ(client.listener.session_count(), 0U);
    EXPECT_EQ(client.listener.handshake_count(), 0U);
}

TEST(Handshake, AnAlteredReplyIsIgnored) {
    RawClient client;
    client.exchange_keys();
    for (std::size_t i = 0; i < client.reply.datagram.size(); ++i) {
        Bytes altered = client.reply.datagram;
        altered[i] ^= 0x80U;
        EXPECT_FALSE(Reply::read(altered, client.ephemeral)) << i;
    }
}

TEST(Handshake, AKeyOfLowOrderIsJunk) {
    RawClient client;
    client.ephemeral.public_key = {};
    EXPECT_THAT(client.send(client.hello_with_cookie()), IsEmpty());
    EXPECT_EQ(client.listener.counters().junk, 1U);
}

TEST(Handshake, TheServerRefusesARequestThatBreaksALimit) {
    const auto refusal_of = [](ByteView join) {
        RawClient client;
        client.exchange_keys();
        return client.ask(join).refusal;
    };
    const auto named = [](const std::string& name) { return Join{.request = {name}}.encode(); };
    EXPECT_EQ(refusal_of(named(std::string(64, 'a'))), std::nullopt);
    EXPECT_EQ(refusal_of(named(std::string(65, 'a'))), Refusal::bad_request);
    EXPECT_EQ(refusal_of(named("two\nlines")), Refusal::bad_request);
    EXPECT_EQ(refusal_of(named("\xff")), Refusal::bad_request);
    EXPECT_EQ(refusal_of(Bytes(40, 0xff)), Refusal::bad_request);
    EXPECT_EQ(refusal_of({}), Refusal::bad_request);
}

TEST(Handshake, TheLargestRequestFitsInADatagram) {
    const TokenClaims claims{std::string(max_player_id_bytes, 'p'),
                             std::string(max_match_name_bytes, 'm'),
                             std::string(max_loadout_bytes, 'l'), unix_time() + 600};
    const KeyPair backend = KeyPair::generate();
    const ConnectOptions options{
        .password = std::string(max_password_bytes, 's'),
        .token = issue_token(claims, backend),
        .request = {std::string(max_player_name_bytes, 'n'), true, claims.match, ReconnectKey{}}};
    EXPECT_EQ(options.token.size(), max_token_bytes);
    Rig rig{{.password = options.password, .token_key = backend.public_key}};
    EXPECT_TRUE(rig.join(options).connected());
}

TEST(Handshake, AConnectorNamesABrokenLimitWithoutQuotingTheSecret) {
    EXPECT_EQ(error_from([] { Connector({.password = std::string(129, 's')}, {}); }),
              "the password has 129 bytes; use at most 128");
    EXPECT_THAT(error_from([] { Connector({.request = {"\x1b[2J"}}, {}); }),
                HasSubstr("player name is not plain text"));
    EXPECT_THAT(error_from([] { Connector({.server_key = PublicKey{}}, {}); }),
                HasSubstr("pinned server key is not valid"));
}

TEST(Handshake, TheOldestOfTooManyIsForgotten) {
    RecentHandshakes recent;
    const auto from = [](SessionId id) { return ipv4({}, static_cast<std::uint16_t>(id)); };
    for (SessionId id = 1; id <= 4097; ++id)
        recent.add({.client = from(id), .reply = {.session = id}});
    EXPECT_EQ(recent.size(), 4096U);
    EXPECT_EQ(recent.find(1), nullptr);
    EXPECT_EQ(recent.find(from(1), {}), nullptr);
    EXPECT_EQ(recent.find(from(2), {})->reply.session, 2U);
}

}  // namespace
}  // namespace sortie::testing
