#pragma once

#include <optional>
#include <vector>

#include "shared/core/digest.hpp"
#include "shared/net/transport/datagram.hpp"
#include "shared/net/transport/join.hpp"

namespace sortie {

/// Who has a right to each seat of a match: a session, or for a while a player who was dropped.
class Seating {
public:
    struct Claim {
        SessionId session = 0;  ///< Zero while the seat is only reserved.
        ReconnectKey ticket{};
        std::string player_id;  ///< From a join token.
        /// Of a seat in a saved game whose player had no id. Whoever gives this name may take it.
        std::optional<std::string> saved_name;
        Time reserved_until{};
    };

    explicit Seating(int seats) : claims_(seats) {}

    std::size_t size() const { return claims_.size(); }
    std::optional<Claim>& operator[](std::size_t seat) { return claims_.at(seat); }
    const std::optional<Claim>& operator[](std::size_t seat) const { return claims_.at(seat); }

    /// The seat that the request's ticket, or its token's player, has a right to.
    std::optional<std::uint8_t> seat_owed(const JoinRequest& request) const {
        return first_where([&](const std::optional<Claim>& claim) {
            if (!claim) return false;
            if (claim->saved_name) return claim->saved_name == request.name;
            if (request.claims && !request.claims->player_id.empty()) {
                return claim->player_id == request.claims->player_id;
            }
            return request.ticket && secrets_match(*request.ticket, claim->ticket);
        });
    }

    std::optional<std::uint8_t> free_seat() const {
        return first_where([](const std::optional<Claim>& claim) { return !claim; });
    }

    bool empty() const {
        return !first_where([](const std::optional<Claim>& claim) { return claim.has_value(); });
    }

private:
    template <class Test>
    std::optional<std::uint8_t> first_where(const Test& test) const {
        for (std::size_t seat = 0; seat < claims_.size(); ++seat) {
            if (test(claims_[seat])) return static_cast<std::uint8_t>(seat);
        }
        return std::nullopt;
    }

    std::vector<std::optional<Claim>> claims_;
};

}  // namespace sortie
