#include "shared/client/udp_client.hpp"

#include "shared/net/transport/address.hpp"

namespace sortie {

UdpClient::UdpClient(ClientOptions options)
    : socket_(local_address_for(options.dial.server)),
      client_(std::move(options),
              [this](const Address& to, ByteView datagram) { send(to, datagram); }) {}

UdpClient::~UdpClient() {
    leaving_ = true;
    client_.disconnect();
}

void UdpClient::set_link(const LinkProfile& link) {
    inbound_.set_profile(link);
    outbound_.set_profile(link);
}

void UdpClient::send(const Address& to, ByteView datagram) {
    if (leaving_) {
        socket_.send(to, datagram);
    } else {
        outbound_.push(monotonic_time(), {{}, to, to_bytes(datagram)});
    }
}

void UdpClient::update(const Controls& controls) {
    const Time now = monotonic_time();
    for (int count = 0; count < most_datagrams_in_an_update; ++count) {
        const std::optional<ReceivedDatagram> datagram = socket_.receive();
        if (!datagram) break;
        inbound_.push(now, {datagram->from, {}, to_bytes(datagram->bytes)});
    }
    while (const std::optional<Datagram> datagram = inbound_.pop(now)) {
        client_.receive(now, datagram->bytes);
    }
    client_.update(now, controls);
    while (const std::optional<Datagram> datagram = outbound_.pop(monotonic_time())) {
        socket_.send(datagram->to, datagram->bytes);
    }
}

float UdpClient::round_trip_ms() {
    if (!client_.round()) return 0;
    const Time smoothed = client_.dialer().connection().rtt().smoothed;
    return std::chrono::duration<float, std::milli>{smoothed}.count();
}

}  // namespace sortie
