#include "shared/client/udp_client.hpp"

#include <algorithm>

#include "shared/net/transport/address.hpp"

namespace sortie {

ConditionedSocket::ConditionedSocket(const Address& server, std::uint64_t seed,
                                     const SocketGroup& group)
    : socket_(local_address_for(server), group), inbound_({}, seed), outbound_({}, seed + 1) {}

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
        inbound_.push(now, {datagram->from, {}, to_bytes(datagram->bytes)});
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

Time ConditionedSocket::next_due() const {
    return std::min(inbound_.next_due().value_or(Time::max()),
                    outbound_.next_due().value_or(Time::max()));
}

UdpClient::UdpClient(ClientOptions options)
    : socket_(options.dial.server),
      client_(std::move(options), [this](const Address& to, ByteView datagram) {
          socket_.send(monotonic_time(), to, datagram);
      }) {}

UdpClient::~UdpClient() {
    socket_.bypass_link();
    client_.disconnect();
}

void UdpClient::update(const Controls& controls) {
    const Time now = monotonic_time();
    socket_.read(now, most_datagrams_in_an_update);
    while (const std::optional<Datagram> datagram = socket_.receive(now)) {
        client_.receive(now, datagram->bytes);
    }
    client_.update(now, controls);
    socket_.flush(monotonic_time());
}

float UdpClient::round_trip_ms() {
    if (!client_.round()) return 0;
    const Time smoothed = client_.dialer().connection().rtt().smoothed;
    return std::chrono::duration<float, std::milli>{smoothed}.count();
}

}  // namespace sortie
