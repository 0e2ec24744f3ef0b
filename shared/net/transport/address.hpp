#pragma once

#include <cstdint>
#include <vector>

#include "shared/net/transport/datagram.hpp"

namespace sortie {

constexpr Address ipv4(std::array<std::uint8_t, 4> ip, std::uint16_t port = 0) {
    return {{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff, ip[0], ip[1], ip[2], ip[3]}, port};
}

/// A client tries at most this many addresses of one server.
inline constexpr std::size_t max_server_addresses = 8;

bool is_ipv4(const Address& address);
bool is_loopback(const Address& address);

/// What a client binds to reach `peer`: any port, and loopback only if the peer is there.
Address local_address_for(const Address& peer);
/// Gives the narrowest such address from which `peer` and all the `others` can be reached.
Address local_address_for_all(const Address& peer, std::span<const Address> others);

/// The addresses that share their first bits with `base`. An IPv4 /8 has 96 + 8 of them.
struct Subnet {
    Address base;
    unsigned prefix_bits = 128;

    bool contains(const Address& address) const;
};

/// Returns what one household has to itself: an IPv4 address, or the /64 of an IPv6 one.
Subnet source_subnet(const Address& address);

/// 127.0.0.0/8 and ::1.
std::vector<Subnet> loopback_subnets();

}  // namespace sortie
