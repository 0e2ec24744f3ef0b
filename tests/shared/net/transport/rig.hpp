#pragma once

#include <deque>
#include <map>

#include "shared/net/transport/connector.hpp"
#include "shared/net/transport/listener.hpp"
#include "shared/net/transport/virtual_network.hpp"

namespace sortie::testing {

using namespace std::chrono_literals;

inline constexpr LinkProfile short_link{.delay = 20ms};
inline constexpr LinkProfile awful_link{
    .delay = 200ms, .jitter = 20ms, .loss = 0.2F, .duplication = 0.05F, .reordering = 0.05F};

inline Bytes noise_bytes(std::size_t size, std::uint64_t seed) {
    Random random{seed};
    Bytes bytes(size);
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random.bits());
    return bytes;
}

inline Bytes message(std::string_view text) {
    return to_bytes(as_bytes(text));
}

/// A listener and its clients on a virtual network, flushing at the rates of a real match.
class Rig {
public:
    static constexpr Time tick = 16'667us;

    struct Client {
        Client(VirtualNetwork::Host& on, ConnectOptions options)
            : host(&on),
              connector(std::move(options), [this](const Address& to, ByteView datagram) {
                  last_sent = to_bytes(datagram);
                  host->send(to, datagram);
              }) {
            host->on_receive([this](Time now, const Address& /*from*/, ByteView datagram) {
                last_received = to_bytes(datagram);
                connector.receive(now, datagram);
            });
        }

        bool connected() const { return connector.state() == ConnectState::connected; }

        VirtualNetwork::Host* host;
        Connector connector;
        SessionId session = 0;
        bool reading = true;
        std::vector<Bytes> inbox;
        Bytes last_sent;
        Bytes last_received;
    };

    explicit Rig(ListenerOptions options = {}, std::uint64_t seed = 1)
        : network(seed),
          server(&network.add_host()),
          listener(seeded(std::move(options)), server->sender(), events()) {
        server->on_receive([this](Time now, const Address& from, ByteView datagram) {
            listener.receive(now, from, datagram);
        });
    }

    Client& dial(VirtualNetwork::Host& host, ConnectOptions options = {}) {
        options.server = server->address();
        options.random = network.seeded_random();
        return clients_.emplace_back(host, std::move(options));
    }

    /// Dials, and runs until the client is in or has failed.
    Client& join(VirtualNetwork::Host& host, ConnectOptions options = {}) {
        Client& client = dial(host, std::move(options));
        while (client.connector.state() == ConnectState::connecting) step();
        if (client.connected()) client.session = last_admitted;
        return client;
    }

    Client& join(ConnectOptions options = {}, const LinkProfile& link = short_link) {
        return join(network.add_host(link), std::move(options));
    }

    Connection& server_end(const Client& client) { return *listener.find(client.session); }

    void run(Time duration) {
        for (const Time end = network.now() + duration; network.now() < end;) step();
    }

    void step() {
        network.advance(tick);
        ++ticks_;
        listener.update(network.now());
        for (auto& [id, inbox] : server_inbox) {
            if (Connection* connection = listener.find(id)) {
                while (auto next = connection->receive()) inbox.push_back(std::move(*next));
                if (ticks_ % ticks_per_flush == 0) connection->flush(network.now(), {}, budget);
            }
        }
        for (Client& client : clients_) step(client);
    }

    VirtualNetwork network;
    VirtualNetwork::Host* server;
    Listener listener;

    int ticks_per_flush = 3;
    std::size_t budget = 1000;
    std::optional<Refusal> answer;

    SessionId last_admitted = 0;
    std::vector<JoinRequest> requests;
    std::map<SessionId, std::vector<Bytes>> server_inbox;
    std::map<SessionId, CloseReason> closed;

private:
    ListenerOptions seeded(ListenerOptions options) {
        options.random = network.seeded_random();
        return options;
    }

    ListenerEvents events() {
        const auto admit = [this](SessionId id, const JoinRequest& request) {
            requests.push_back(request);
            last_admitted = id;
            server_inbox[id] = {};
            return answer;
        };
        return {admit, [this](SessionId id, CloseReason reason) { closed[id] = reason; }};
    }

    void step(Client& client) const {
        client.connector.update(network.now());
        if (!client.connected()) return;
        Connection& connection = client.connector.connection();
        if (client.reading) {
            while (auto next = connection.receive()) client.inbox.push_back(std::move(*next));
        }
        if (ticks_ % 2 == 0) connection.flush(network.now(), {}, 1000);
    }

    std::deque<Client> clients_;
    int ticks_ = 0;
};

}  // namespace sortie::testing
