#pragma once

#include <vector>

#include "shared/core/entity.hpp"
#include "shared/core/quantised.hpp"
#include "shared/core/tick.hpp"
#include "shared/nav/nav_mesh.hpp"

namespace sortie {

/// Where an agent that walks was last seen in play, and for how long it has been out of it.
struct Foothold {
    NavPoint last;
    Ticks adrift = 0;
};
SORTIE_FIELDS(Foothold, last, adrift);

/// One way in which a player might get out of where they are.
struct EscapeProbe {
    Vec3 from;
    Angle heading;
    bool run_up = false;  ///< It starts at the navmesh's edge, with room behind it to gain speed.
};
SORTIE_FIELDS(EscapeProbe, from, heading, run_up);

/// A search for one player's way back to play. It is spread over ticks, and so is part of the
/// state.
struct EscapeSearch {
    static constexpr std::size_t most_probes = 4096;

    EntityId agent;  ///< This is null while there is no search.
    std::vector<EscapeProbe> probes;
    std::uint32_t tried = 0;
    std::vector<std::uint32_t> islands;  ///< These islands of the navmesh have been reached.
};
SORTIE_FIELDS(EscapeSearch, agent, probes, tried, islands);

}  // namespace sortie
