#pragma once

// With packet_info, this is the only part of the transport that touches the operating system's
// network and clock.

#include <memory>
#include <optional>
#include <vector>

#include "shared/net/transport/address.hpp"

namespace sortie {

/// The steady clock, which deadlines are measured by.
Time monotonic_time();

// These throw an InputError that names the text and the mend.

/// Reads "host:port", "192.0.2.1:7777" or "[::1]:7777", and gives from 1 to max_server_addresses.
/// The two families take turns, IPv4 first.
std::vector<Address> resolve_addresses(std::string_view host_and_port);
/// Gives only the first of them.
Address resolve_address(std::string_view host_and_port);
/// Reads a name or an IP address with no port, as in "0.0.0.0" or "::".
Address resolve_host(std::string_view host, std::uint16_t port);
/// Reads "10.0.0.0/8", "fd00::/8" or one IP address.
Subnet parse_subnet(std::string_view text);

class UdpSocket;

/// Sockets that one thread waits on together.
class SocketGroup {
public:
    SocketGroup();

    /// Sleeps until a socket is readable or monotonic_time() reaches the deadline, and gives the
    /// readable ones.
    std::vector<UdpSocket*> wait_until(Time deadline);

private:
    friend UdpSocket;
    struct State;
    std::shared_ptr<State> state_;
};

struct ReceivedDatagram {
    Address from;

    /// These are valid until the next receive(). An oversized datagram is cut to max_datagram_bytes
    /// + 1, which a Listener counts as junk.
    ByteView bytes;
    Time waited{};  ///< It lay unread for this long, if the socket notes arrivals.
};

/// A socket never blocks. Several threads may send at once.
class UdpSocket {
public:
    /// It asks the system for this much in each direction, and may be granted less.
    static constexpr int wanted_buffer_bytes = 4 * 1024 * 1024;

    /// Port 0 picks a free one, and "::" takes IPv4 too. Throws InputError if it cannot bind.
    explicit UdpSocket(const Address& local, const SocketGroup& group = {});
    ~UdpSocket();

    const Address& local_address() const;
    int receive_buffer_bytes() const;
    int send_buffer_bytes() const;

    /// Has each datagram say how long it lay unread, where the system can tell.
    void note_arrivals();

    /// Returns false if the system would not take the datagram, which is then as good as lost.
    bool send(const Address& to, ByteView datagram);
    SendDatagram sender();
    /// Returns a sender whose datagrams come from the address at which the last one arrived.
    SendDatagram reply_sender();

    /// Returns nothing if none is waiting. Errors, such as those a vanished peer causes, are
    /// skipped.
    std::optional<ReceivedDatagram> receive();

private:
    friend SocketGroup;
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace sortie
