#pragma once

#include "shared/net/transport/handshake.hpp"
#include "shared/net/transport/listener.hpp"

namespace sortie {

/// A listener's rules on who may try to join, and who may come in.
class Gate {
public:
    /// The options must outlive it.
    explicit Gate(const ListenerOptions& options);

    /// Counts a key exchange with a proven address, unless that would break a rate limit.
    bool allow_handshake(Time now, const Address& client);

    /// Checks the version, limits, password and token. A good token's claims go into the request.
    std::optional<Refusal> check(Time now, const Address& client, Join& join);

private:
    bool exempt(const Address& client) const;
    std::optional<Refusal> check_password(Time now, const Address& client, std::string_view guess);
    std::optional<Refusal> check_token(const PublicKey& signer, Join& join) const;

    const ListenerOptions* options_;
    RateLimiter handshakes_;
    RateLimiter all_handshakes_;
    RateLimiter wrong_passwords_;
};

}  // namespace sortie
