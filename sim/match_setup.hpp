#pragma once

#include "shared/core/tick.hpp"
#include "shared/rules/maybe_id.hpp"

namespace sortie {

struct DifficultyDef;

/// A match follows from this, its stage and its commands, and from nothing else.
struct MatchSetup {
    std::uint64_t seed = 1;
    int seats = 4;
    Tick start_tick = 0;
    MaybeId<DifficultyDef> difficulty;  ///< Null chooses the pack's own.
};

}  // namespace sortie
