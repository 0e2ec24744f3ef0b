#pragma once

// The body of a session's packet: acknowledgements, then frames.

#include <optional>
#include <vector>

#include "shared/net/transport/envelope.hpp"

namespace sortie {

struct Acks {
    static constexpr std::size_t wire_bytes = 7;
    static constexpr unsigned earlier_count = 32;
    static constexpr std::uint8_t held_too_long = 255;

    std::uint16_t latest = 0;              ///< The low bits of the highest counter received.
    std::uint32_t earlier = 0;             ///< Bit i stands for the counter latest - 1 - i.
    std::uint8_t held_ms = held_too_long;  ///< This long has passed since the latest arrived.
};

/// A reliable message, or a piece of one.
struct Fragment {
    static constexpr std::size_t overhead_bytes = 4;

    std::uint16_t number = 0;  ///< These are the low bits of its index in the session.
    bool ends_message = false;
    ByteView data;

    std::size_t wire_bytes() const { return overhead_bytes + data.size(); }
};

/// A challenge is sent to a new address, and echoed by whoever receives there.
using Challenge = std::array<std::uint8_t, 8>;

inline constexpr std::size_t frame_header_bytes = 2;
inline constexpr std::size_t empty_packet_bytes = Envelope::overhead_bytes + Acks::wire_bytes;
inline constexpr std::size_t max_fragment_bytes =
    max_datagram_bytes - empty_packet_bytes - Fragment::overhead_bytes;

/// It only views the messages that it carries.
struct Packet {
    Acks acks;
    std::vector<Fragment> fragments;
    ByteView unreliable;
    std::optional<Challenge> challenge;
    std::optional<Challenge> echo;
    std::optional<CloseReason> close;

    static std::optional<Packet> decode(ByteView body);
    Bytes encode() const;
};

}  // namespace sortie
