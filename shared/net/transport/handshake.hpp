#pragma once

// The handshake's messages. Their form is the same in every release, so that any two releases
// get as far as a refusal that both can read.
//
//     client: Hello          Hello with the cookie         Join
//     server:       CookieOffer                    Reply        Verdict

#include "shared/net/transport/envelope.hpp"

namespace sortie {

using Cookie = std::array<std::uint8_t, 16>;

struct Hello {
    /// A hello is padded to be longer than either answer.
    static constexpr std::size_t wire_bytes = 128;

    PublicKey ephemeral{};
    Cookie cookie{};

    static std::optional<Hello> decode(ByteView datagram);
    Bytes encode() const;
};

struct CookieOffer {
    PublicKey ephemeral{};  ///< Only one who saw the hello knows this key of the client's.
    Cookie cookie{};

    static std::optional<CookieOffer> decode(ByteView datagram);
    Bytes encode() const;
};

/// The second Noise message, which carries the session's id, with the keys of one of its ends.
struct Reply {
    Bytes datagram;
    SessionId session = 0;
    PublicKey server_key{};
    SessionKeys keys;

    static std::optional<Reply> write(SessionId session, const PublicKey& client,
                                      const ExchangeKey& long_term, const RandomBytes& random);
    static std::optional<Reply> read(ByteView datagram, const ExchangeKey& ephemeral);
};

// These two are FlatBuffers in an Envelope. Decoding copies them, so they may lie at any offset.

struct Join {
    std::uint32_t rules_version = 0;
    std::string password;
    std::string token;
    JoinRequest request;

    /// Leaves the limits on texts to the caller, since another release may have other ones.
    static std::optional<Join> decode(ByteView body);
    Bytes encode() const;
};

struct Verdict {
    std::optional<Refusal> refusal;
    std::string reason;
    std::uint32_t rules_version = 0;
    std::optional<Address> moved_to;

    static std::optional<Verdict> decode(ByteView body);
    Bytes encode() const;
};

}  // namespace sortie
