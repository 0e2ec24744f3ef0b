#pragma once

// A fuzzer's input is a script for a peer that holds the session's keys, so that what it makes up
// gets past the tag and into the decoders.

#include <cstdlib>

#include "shared/net/transport/connection.hpp"
#include "shared/net/transport/packet.hpp"

namespace sortie::testing {

enum class Action : std::uint8_t {
    send_raw,
    send_handshake,
    send_packet,
    send_fragment,
    wait,
    use_connection,
    special,  ///< Each fuzzer has its own.
};

struct Step {
    Action action;
    std::uint8_t number;
    ByteView bytes;

    static Step read(WireReader& script) {
        constexpr unsigned actions = static_cast<unsigned>(Action::special) + 1;
        return {static_cast<Action>(script.number<std::uint8_t>() % actions),
                script.number<std::uint8_t>(), script.bytes(script.number<std::uint8_t>())};
    }

    Time duration() const { return number * std::chrono::milliseconds{20}; }

    /// Mostly the next one, but also repeats, stragglers and leaps.
    std::uint32_t counter_after(std::uint32_t last) const {
        const auto stride = std::bit_cast<std::int8_t>(number);
        return last + 1 + stride * stride * stride / 64;
    }

    /// Either made up entirely, or sound frames around a made-up fragment.
    Bytes packet_body() const {
        if (action == Action::send_packet) return to_bytes(bytes);
        WireReader in{bytes};
        const Acks acks{in.number<std::uint8_t>(), in.number<std::uint8_t>(), 0};
        const Fragment fragment{in.number<std::uint8_t>(), number % 2 == 0, in.rest()};
        Packet packet{.acks = acks, .fragments = {fragment}};
        if (number % 5 == 1) packet.challenge = Challenge{};
        if (number % 5 == 2) packet.echo = Challenge{};
        return packet.encode();
    }
};

inline void require(bool condition) {
    if (!condition) std::abort();
}

/// Does what the connection's owner would, and checks the limits that it relies on.
inline void use(Connection& connection, Time now, const Step& step) {
    while (const auto message = connection.receive())
        require(message->size() <= max_reliable_bytes);
    connection.send_reliable(Bytes(step.number * std::size_t{20}));
    connection.flush(now, step.bytes, step.bytes.size() * 40);
    require(connection.reliable_backlog() <= max_reliable_backlog_bytes);
    require(connection.rtt().latest >= Time{} && connection.rtt().latest <= now);
}

}  // namespace sortie::testing
