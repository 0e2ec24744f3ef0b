#pragma once

// A socket that is bound to every address must be told which of them to answer from. Otherwise
// the system chooses by its routes, and a NAT or a connected socket drops the answer. Asio has no
// call for this, so these use Linux's own, as servers run only there.

#include <optional>

#include "shared/net/transport/datagram.hpp"

namespace sortie {

/// This names the address of this machine at which a datagram arrived.
struct PacketInfo {
    Address local;
    unsigned interface_index = 0;  ///< Only a link-local address needs this.
};

struct Arrival {
    std::size_t size = 0;
    Address from;
    std::optional<PacketInfo> info;
    Time waited{};  ///< It lay in the socket for this long, if the socket notes that.
};

#ifdef __linux__
/// Has the system attach a PacketInfo to each datagram that the socket receives.
void request_packet_info(int socket, bool is_ipv6);

/// Has the system note when each datagram arrives.
void request_arrival_times(int socket);

/// Returns nothing, and sets errno, if the system gave no datagram.
std::optional<Arrival> receive_with_info(int socket, std::span<std::uint8_t> buffer);

/// Sends from the address in `info`. A datagram that the system will not take is as good as lost.
void send_with_info(int socket, const PacketInfo& info, const Address& to, ByteView datagram);
#endif

}  // namespace sortie
