#include "shared/client/udp_client.hpp"

namespace sortie {

UdpClient::UdpClient(ClientOptions options)
    : socket_(options.dial.server, 1, {}, options.dial.addresses),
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
    const Time smoothed = client_.connector().connection().rtt().smoothed;
    return std::chrono::duration<float, std::milli>{smoothed}.count();
}

}  // namespace sortie
