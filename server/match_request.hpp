#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "shared/core/json.hpp"
#include "sim/match.hpp"

namespace sortie {

/// The match that a backend asks for. What it leaves out is as the server's settings have it.
struct MatchRequest {
    static constexpr std::size_t most_players = 256;

    std::string name;
    std::optional<std::string> level;
    std::optional<std::string> difficulty;
    std::optional<std::uint64_t> seed;
    std::optional<int> seats;
    std::map<std::string, Json> params;
    std::set<std::string> players;  ///< If this is empty, anyone may join.
    bool restarts = false;          ///< The same players go on to another match when it is over.

    friend bool operator==(const MatchRequest&, const MatchRequest&) = default;
};

// These two throw an InputError that names the key.

/// The name may be empty, which only a match that a join started can have.
MatchRequest read_match_request(const Json& object);
/// `usual` and `setup` give what the request leaves out.
Match make_requested_match(const MatchRequest& request, const std::shared_ptr<const Stage>& usual,
                           MatchSetup setup);

Json match_request_json(const MatchRequest& request);

}  // namespace sortie
