#pragma once

#include "server/match_request.hpp"
#include "server/seating.hpp"

namespace sortie {

/// What another server needs, besides the replay, to take a match up. It has the reconnect keys,
/// and so is kept in a private file.
struct RoomState {
    static constexpr std::size_t most_file_bytes = 1U << 20U;

    std::string name;
    std::optional<MatchRequest> request;
    Seating seating{0};
    Address server;      ///< Its clients reach it here.
    int recoveries = 0;  ///< It has lost its server this often since it last ran for a while.
};

std::string room_state_text(const RoomState& state);
/// Every seat comes back as one that is kept. Throws InputError.
RoomState read_room_state(std::string_view text);

}  // namespace sortie
