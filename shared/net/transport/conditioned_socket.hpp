#pragma once

#include "shared/net/transport/link_conditioner.hpp"
#include "shared/net/transport/udp_socket.hpp"

namespace sortie {

/// A client's socket, behind a link that can be made worse.
class ConditionedSocket {
public:
    /// Throws InputError. The seed is that of the link's faults. The socket can also reach the
    /// server's other addresses.
    explicit ConditionedSocket(const Address& server, std::uint64_t seed = 1,
                               const SocketGroup& group = {},
                               std::span<const Address> other_addresses = {});

    const UdpSocket& socket() const { return socket_; }
    /// Has each datagram enter the link when it arrived, and not when it is read.
    void note_arrivals() { socket_.note_arrivals(); }
    /// The profile applies in each direction.
    void set_link(const LinkProfile& link);
    /// What is sent from now on goes at once, for a client that will not flush again.
    void bypass_link() { bypassing_ = true; }

    /// Takes up to `most` datagrams from the socket into the link, and gives their bytes.
    std::int64_t read(Time now, int most);
    /// Returns the next datagram that has come through the link.
    std::optional<Datagram> receive(Time now) { return inbound_.pop(now); }
    void send(Time now, const Address& to, ByteView datagram);
    /// Hands the socket those that have gone through the link.
    void flush(Time now);
    /// Returns when receive or flush next has work, or Time::max() if the link is empty.
    Time next_due() const { return std::min(next_arrival(), next_departure()); }
    Time next_arrival() const { return inbound_.next_due().value_or(Time::max()); }
    Time next_departure() const { return outbound_.next_due().value_or(Time::max()); }

private:
    UdpSocket socket_;
    LinkConditioner inbound_;
    LinkConditioner outbound_;
    bool bypassing_ = false;
};

}  // namespace sortie
