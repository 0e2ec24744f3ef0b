#pragma once

#include "shared/net/transport/handshake.hpp"

namespace sortie {

/// Lets a client prove that it receives at its address, with nothing stored for it meanwhile.
class Cookies {
public:
    /// A cookie is good for at least half of this.
    static constexpr Time longest_life = std::chrono::seconds{10};

    explicit Cookies(const RandomBytes& random) : key_(Secret::generate(random)) {}

    Cookie issue(Time now, const Address& client, const PublicKey& ephemeral) const;
    bool proves(Time now, const Address& client, const Hello& hello) const;

private:
    Secret key_;
};

}  // namespace sortie
