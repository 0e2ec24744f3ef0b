#include "shared/net/transport/conditioned_socket.hpp"

#include "shared/net/transport/address.hpp"

namespace sortie {

ConditionedSocket::ConditionedSocket(const Address& server, std::uint64_t seed,
                                     const SocketGroup& group,
                                     std::span<const Address> other_addresses)
    : socket_(local_address_for_all(server, other_addresses), group),
      inbound_({}, seed),
      outbound_({}, seed + 1) {}

void ConditionedSocket::set_link(const LinkProfile& link) {
    inbound_.set_profile(link);
    outbound_.set_profile(link);
}

std::int64_t ConditionedSocket::read(Time now, int most) {
    std::int64_t bytes = 0;
    for (int count = 0; count < most; ++count) {
        const std::optional<ReceivedDatagram> datagram = socket_.receive();
        if (!datagram) break;
        bytes += std::ssize(datagram->bytes);
        inbound_.push(now - datagram->waited, {datagram->from, {}, to_bytes(datagram->bytes)});
    }
    return bytes;
}

void ConditionedSocket::send(Time now, const Address& to, ByteView datagram) {
    if (bypassing_) {
        socket_.send(to, datagram);
    } else {
        outbound_.push(now, {{}, to, to_bytes(datagram)});
    }
}

void ConditionedSocket::flush(Time now) {
    while (const std::optional<Datagram> datagram = outbound_.pop(now)) {
        socket_.send(datagram->to, datagram->bytes);
    }
}

}  // namespace sortie
