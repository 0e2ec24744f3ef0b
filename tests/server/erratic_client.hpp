#pragma once

#include "hosted.hpp"

namespace sortie::testing {

/// A client that keeps its session alive, but says Ready and sends inputs only as it is told to.
class ErraticClient {
public:
    static constexpr Time forever = std::chrono::hours{1000};

    struct Habits {
        Time loading = forever;  ///< It says Ready this long after each Welcome.
        Time between_inputs = forever;
    };

    ErraticClient(VirtualGame& game, Habits given, JoinRequest request = {})
        : habits(given),
          network_(game.network()),
          host_(network_.add_host()),
          connector({.server = game.server_address(),
                     .rules_version = rules_version,
                     .request = std::move(request),
                     .random = network_.seeded_random()},
                    host_.sender()) {
        host_.on_receive([this](Time now, const Address& /*from*/, ByteView datagram) {
            connector.receive(now, datagram);
        });
    }
    ErraticClient(const ErraticClient&) = delete;
    ErraticClient& operator=(const ErraticClient&) = delete;
    ~ErraticClient() { network_.remove_host(host_); }

    /// Call this before its first update. Hosts that differ only in `port` are one source.
    void share_a_source(std::uint16_t port) { host_.move_to(ipv4({10, 9, 9, 9}, port)); }

    void update() {
        const Time now = network_.now();
        connector.update(now);
        if (connector.state() != ConnectState::connected) return;
        Connection& connection = connector.connection();
        read(connection, now);
        if (!welcome) return;
        if (!ready_ && now >= welcomed_ + habits.loading) {
            ready_ = true;
            connection.send_reliable(encode(message::Ready{welcome->round}));
            connection.flush(now, {}, max_datagram_bytes);
        } else if (ready_ && now >= last_input_ + habits.between_inputs) {
            last_input_ = now;
            const message::Inputs inputs{.round = welcome->round,
                                         .inputs = {{.sequence = ++sequence_}}};
            connection.flush(now, encode(inputs), max_datagram_bytes);
        }
    }

    Habits habits;
    std::optional<message::Welcome> welcome;

private:
    void read(Connection& connection, Time now) {
        while (const std::optional<Bytes> bytes = connection.receive()) {
            const std::optional<ServerMessage> heard = decode_server_message(*bytes);
            if (!heard || !std::holds_alternative<message::Welcome>(*heard)) continue;
            welcome = std::get<message::Welcome>(*heard);
            welcomed_ = now;
            ready_ = false;
            sequence_ = 0;
        }
    }

    VirtualNetwork& network_;
    VirtualNetwork::Host& host_;
    Time welcomed_{};
    Time last_input_{};
    bool ready_ = false;
    std::uint32_t sequence_ = 0;

public:
    Connector connector;
};

}  // namespace sortie::testing
