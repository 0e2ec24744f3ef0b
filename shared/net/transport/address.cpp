#include "shared/net/transport/address.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace sortie {
namespace {

constexpr Address ipv6_loopback{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}};
constexpr Subnet ipv4_loopback{ipv4({127, 0, 0, 0}), 96 + 8};

/// Eight groups of hex digits, with the longest run of zero groups left out.
std::string ipv6_text(const Address& address) {
    std::array<unsigned, 8> groups{};
    std::size_t run = 0;
    std::size_t longest = 0;
    std::size_t longest_end = 0;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        groups[i] = address.ip[2 * i] * 256U + address.ip[2 * i + 1];
        run = groups[i] == 0 ? run + 1 : 0;
        if (run > longest) {
            longest = run;
            longest_end = i + 1;
        }
    }
    if (longest < 2) return fmt::format("{:x}", fmt::join(groups, ":"));
    const std::span<const unsigned> all{groups};
    return fmt::format("{:x}::{:x}", fmt::join(all.first(longest_end - longest), ":"),
                       fmt::join(all.subspan(longest_end), ":"));
}

}  // namespace

std::string to_string(const Address& address) {
    if (!is_ipv4(address)) return fmt::format("[{}]:{}", ipv6_text(address), address.port);
    return fmt::format("{}:{}", fmt::join(std::span{address.ip}.last(4), "."), address.port);
}

bool is_ipv4(const Address& address) {
    return Subnet{ipv4({}), 96}.contains(address);
}

bool is_loopback(const Address& address) {
    return ipv4_loopback.contains(address) || address.ip == ipv6_loopback.ip;
}

Address local_address_for(const Address& peer) {
    if (is_ipv4(peer)) return is_loopback(peer) ? ipv4({127, 0, 0, 1}) : ipv4({});
    return is_loopback(peer) ? ipv6_loopback : Address{};
}

Address local_address_for_all(const Address& peer, std::span<const Address> others) {
    Address local = local_address_for(peer);
    for (const Address& other : others) {
        if (local_address_for(other) != local)
            local = is_ipv4(local) && is_ipv4(other) ? ipv4({}) : Address{};
    }
    return local;
}

bool Subnet::contains(const Address& address) const {
    unsigned bits_left = prefix_bits;
    for (std::size_t i = 0; i < base.ip.size() && bits_left > 0; ++i) {
        const unsigned bits = std::min(bits_left, 8U);
        if ((base.ip[i] ^ address.ip[i]) >> (8 - bits) != 0) return false;
        bits_left -= bits;
    }
    return true;
}

Subnet source_subnet(const Address& address) {
    Subnet source{{address.ip}};
    // ::/8 holds the loopback, and the mapped and translated forms of every IPv4 address.
    if (address.ip[0] == 0) return source;
    source.prefix_bits = 64;
    std::ranges::fill(std::span{source.base.ip}.last(8), 0);
    return source;
}

std::vector<Subnet> loopback_subnets() {
    return {ipv4_loopback, {ipv6_loopback}};
}

}  // namespace sortie
