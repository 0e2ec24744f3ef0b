#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "shared/net/transport/cookies.hpp"
#include "shared/net/transport/rate_limiter.hpp"

namespace sortie {

/// A listing holds what server browsers are told.
struct Listing {
    struct Player {
        std::string name;
        std::int32_t score = 0;
        float seconds = 0;
    };

    std::string name;
    std::string map;
    std::size_t seats = 0;
    std::size_t bots = 0;
    bool locked = false;
    std::vector<Player> players;
    std::vector<std::pair<std::string, std::string>> rules;
};

/// Answers Valve's A2S queries. Until an address has proved that it receives, it is sent only a
/// challenge, which is no longer than its request.
class Queries {
public:
    explicit Queries(const RandomBytes& random);

    static bool is_query(ByteView datagram) {
        return as_text(datagram).starts_with("\xFF\xFF\xFF\xFF");
    }

    /// Gives no answer to a query that is malformed, or from a source that asks too often.
    std::optional<Bytes> answer(Time now, const Address& from, ByteView query,
                                const std::function<Listing()>& listing);

private:
    std::uint32_t challenge(Time now, const Address& from) const;

    Cookies cookies_;
    RateLimiter limiter_;
};

}  // namespace sortie
