#pragma once

#include <string>
#include <vector>

#include "shared/core/tick.hpp"
#include "shared/rules/maybe_id.hpp"

namespace sortie {

struct DifficultyDef;

inline constexpr std::size_t max_params = 256;
inline constexpr std::size_t max_param_bytes = 4096;

/// A match follows from this, its stage and its commands, and from nothing else.
struct MatchSetup {
    std::uint64_t seed = 1;
    int seats = 4;
    Tick start_tick = 0;
    MaybeId<DifficultyDef> difficulty;  ///< Null chooses the pack's own.
    std::vector<std::string> params;    ///< Each gives a variable its first value, as NAME=VALUE.
};

}  // namespace sortie
