#pragma once

#include "shared/core/tick.hpp"

namespace sortie {

/// With the stage and the commands, all that a match follows from.
struct MatchSetup {
    std::uint64_t seed = 1;
    int seats = 4;
    Tick start_tick = 0;
};

}  // namespace sortie
