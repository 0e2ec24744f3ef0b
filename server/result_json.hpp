#pragma once

#include "shared/core/json.hpp"
#include "sim/mode/result.hpp"

namespace sortie {

/// Gives a result as a server writes it beside a replay, and as verification derives it.
Json result_json(const MatchResult& result);

}  // namespace sortie
