#pragma once

// Every datagram after the key exchange: a header in the clear, which the tag also covers, and
// an encrypted body.

#include "shared/net/transport/datagram.hpp"
#include "shared/net/transport/join.hpp"
#include "shared/net/transport/noise.hpp"
#include "shared/net/transport/wire.hpp"

namespace sortie {

struct Envelope {
    static constexpr std::size_t header_bytes = 9;
    static constexpr std::size_t overhead_bytes = header_bytes + tag_bytes;

    DatagramType type = DatagramType::packet;
    SessionId session = 0;
    std::uint32_t counter = 0;  ///< The nonce: 0 for the join and the verdict, then from 1 up.

    /// The header, which is not yet known to be authentic.
    static std::optional<Envelope> of(ByteView datagram);

    Bytes seal(const Secret& key, ByteView body) const;

    /// The body, if the datagram is authentic. Being a copy, it is aligned for any type.
    static std::optional<Bytes> open(const Secret& key, ByteView datagram);
};

}  // namespace sortie
