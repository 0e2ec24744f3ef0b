#pragma once

#include "shared/client/client.hpp"
#include "shared/net/transport/conditioned_socket.hpp"

namespace sortie {

/// A client with a socket of its own, on the steady clock. It never blocks.
class UdpClient {
public:
    static constexpr int most_datagrams_in_an_update = 4096;

    /// Throws InputError. The first update starts the handshake.
    explicit UdpClient(ClientOptions options);
    UdpClient(const UdpClient&) = delete;
    UdpClient& operator=(const UdpClient&) = delete;
    /// Tells the server that it is leaving.
    ~UdpClient();

    /// Makes the link worse, in each direction.
    void set_link(const LinkProfile& link) { socket_.set_link(link); }
    void update(const Controls& controls);

    const Client& client() const { return client_; }
    Client& client() { return client_; }
    /// Gives the smoothed round trip, or zero unless the client is playing.
    float round_trip_ms();

private:
    ConditionedSocket socket_;
    Client client_;
};

}  // namespace sortie
