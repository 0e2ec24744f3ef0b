#pragma once

#include <optional>
#include <span>
#include <vector>

#include "shared/net/transport/datagram.hpp"
#include "shared/net/transport/join.hpp"

namespace sortie {

/// Who has a right to each seat of a match: a session, or for a while a player who has gone.
class Seating {
public:
    static constexpr std::size_t most_keys = 8;
    /// A player from another process counts as having played for longer than any seat is kept.
    static constexpr Time long_established = std::chrono::hours{24};

    struct Claim {
        SessionId session = 0;  ///< This is zero while the seat is only kept.
        /// The last is the holder's. Any before it belong to those whose seat was taken by name,
        /// and each outranks all that follow it.
        std::vector<ReconnectKey> keys;
        std::string player_id;  ///< This comes from a join token.
        /// In a run that is saved, a player with no id may come back under this name.
        std::optional<std::string> name;
        Time name_counts_from{};
        bool taken_by_name = false;  ///< The present session had no better proof.

        Time kept_until{};
        Time played{};  ///< Its earlier sessions played for this long. Zero keeps no seat.
        /// This is the source that its last player came from, unless a token vouched for them.
        std::optional<Address> source;
        bool awaited = false;  ///< Its player was connected when the match's last server stopped.
    };

    explicit Seating(int seats) : claims_(seats) {}

    std::size_t size() const { return claims_.size(); }
    std::optional<Claim>& operator[](std::size_t seat) { return claims_.at(seat); }
    const std::optional<Claim>& operator[](std::size_t seat) const { return claims_.at(seat); }

    /// Finds the seat that the request's token or reconnect key has a right to.
    std::optional<std::uint8_t> seat_owed(const JoinRequest& request) const;
    /// Works as seat_owed does, but a token counts only together with the seat's key.
    std::optional<std::uint8_t> seat_of_key(const JoinRequest& request) const;
    /// Finds a seat that is kept for the request's name, which anyone could give.
    std::optional<std::uint8_t> seat_named(const JoinRequest& request, Time now) const;
    std::optional<std::uint8_t> free_seat() const;
    bool empty() const;
    bool awaits_anyone() const;

    /// Gives a seat that one of those above has found to a new session.
    void take(std::uint8_t seat, SessionId session, const JoinRequest& request,
              const RandomBytes& random);
    /// Undoes `take`, for a session that ended before it had played.
    void give_back(std::uint8_t seat);

    /// Frees the seats that are kept for players who played for less than `brief`, except the
    /// longest played of each source. Returns whether it freed any.
    static bool free_hoarded_seats(std::span<Seating* const> matches, Time brief);

private:
    std::vector<std::optional<Claim>> claims_;
};

}  // namespace sortie
