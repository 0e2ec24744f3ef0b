#include "shared/client/client.hpp"
#include "shared/net/transport/udp_socket.hpp"

using namespace sortie;

int main() {
    ClientOptions options;
    options.dial.server = resolve_address("127.0.0.1:7777");
    options.dial.request.name = "Ada";
    SocketGroup sockets;
    UdpSocket socket{local_address_for(options.dial.server), sockets};
    Client client{options, socket.sender()};

    while (client.state() != ClientState::closed) {
        while (const auto datagram = socket.receive()) client.receive(monotonic_time(), datagram->bytes);
        client.update(monotonic_time(), {.move = {0, 0, 1}, .fire = true});
        if (const Round* round = client.round()) {
            // Draw round->smoothed_position(), round->agents() and round->projectiles().
        }
        sockets.wait_until(client.next_update(monotonic_time()));
    }
}
