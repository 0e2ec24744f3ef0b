#pragma once

#include <array>
#include <chrono>
#include <compare>
#include <functional>
#include <string>

#include "shared/core/bytes.hpp"

namespace sortie {

/// Time since any fixed start. Protocol code is handed the time and never reads a clock, so the
/// same code runs on a socket and on a virtual network.
using Time = std::chrono::microseconds;

inline constexpr std::size_t max_datagram_bytes = 1200;

/// An IPv6 address, or an IPv4 one mapped into it, and a port.
struct Address {
    std::array<std::uint8_t, 16> ip{};
    std::uint16_t port = 0;

    friend auto operator<=>(const Address&, const Address&) = default;
};

/// Writes it as in "127.0.0.1:7777" or "[::1]:7777".
std::string to_string(const Address& address);

using SendDatagram = std::function<void(const Address& to, ByteView datagram)>;

}  // namespace sortie
