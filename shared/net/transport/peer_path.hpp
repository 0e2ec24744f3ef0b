#pragma once

#include "shared/net/transport/packet.hpp"

namespace sortie {

/// Where a session's packets go. A source address can be forged, so the session follows its peer
/// to a new one only when a challenge sent there comes back.
class PeerPath {
public:
    explicit PeerPath(const Address& proven) : proven_(proven) {}

    const Address& address() const { return proven_; }

    /// Notes an authentic packet, the newest yet, of `size` bytes. Gives the challenge to send
    /// back, if one is due and the sender has paid for it in bytes.
    std::optional<Challenge> heard_from(Time now, const Address& from, std::size_t size);

    void echoed(const Address& from, const Challenge& echo);

private:
    struct Candidate {
        Address address;
        Challenge challenge{};
        std::size_t credit = 0;
        Time next_challenge{};
    };

    Address proven_;
    std::optional<Candidate> candidate_;
};

}  // namespace sortie
