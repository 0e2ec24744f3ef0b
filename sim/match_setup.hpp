#pragma once

#include "shared/core/tick.hpp"
#include "shared/rules/maybe_id.hpp"

namespace sortie {

struct DifficultyDef;

/// With the stage and the commands, all that a match follows from.
struct MatchSetup {
    std::uint64_t seed = 1;
    int seats = 4;
    Tick start_tick = 0;
    MaybeId<DifficultyDef> difficulty;  ///< Null for the pack's own.
};

}  // namespace sortie
