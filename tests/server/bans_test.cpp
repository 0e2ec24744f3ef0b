#include "server/operation/bans.hpp"

#include <gtest/gtest.h>

#include "shared/net/transport/udp_socket.hpp"

namespace sortie::testing {
namespace {

bool ban_covers(const std::string& banned, const char* visitor) {
    Bans bans{""};
    bans.add({.address = banned});
    return bans.covers("", resolve_host(visitor, 1));
}

TEST(Bans, AnIpv6AddressStandsForItsNetworkUnlessItHasAPrefix) {
    EXPECT_TRUE(ban_covers("2001:db8:0:1::5", "2001:db8:0:1:ffff::6"));
    EXPECT_FALSE(ban_covers("2001:db8:0:1::5", "2001:db8:0:2::5"));
    EXPECT_FALSE(ban_covers("2001:db8:0:1::5/128", "2001:db8:0:1::6"));
}

TEST(Bans, AnIpv4AddressStandsAloneInEveryForm) {
    EXPECT_TRUE(ban_covers("::ffff:192.0.2.1", "192.0.2.1"));
    EXPECT_FALSE(ban_covers("::ffff:192.0.2.1", "192.0.2.2"));
    EXPECT_FALSE(ban_covers("64:ff9b::192.0.2.1", "64:ff9b::192.0.2.2"));
    EXPECT_FALSE(ban_covers("::1", "192.0.2.1"));
}

TEST(Bans, OneIsLiftedByItsAddressOrByTheSubnetThatItCovers) {
    Bans bans{""};
    for (const char* whom : {"2001:db8::5", "2001:db8::6", "2001:db8::/64"}) {
        bans.add({.address = "2001:db8::5"});
        EXPECT_EQ(bans.lift(whom), 1U);
    }
}

}  // namespace
}  // namespace sortie::testing
