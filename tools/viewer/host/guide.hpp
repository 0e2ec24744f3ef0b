#pragma once

#include "shared/client/round.hpp"
#include "shared/nav/nav_query.hpp"

namespace sortie::viewer {

/// Finds a player's way to the waypoint, by whatever ladders, lifts and pads it takes.
class Guide {
public:
    static constexpr Ticks ticks_between_searches = 20;
    static constexpr std::size_t most_corners = 64;

    explicit Guide(const BakedLevel& level) : nav_(NavMesh{level}) {}

    /// It is empty while there is nowhere to go.
    const std::vector<Vec3>& route(const Round& round);

private:
    NavQuery nav_;
    std::vector<Vec3> route_;
    Tick next_search_ = 0;
};

}  // namespace sortie::viewer
