#pragma once

#include "shared/client/round.hpp"
#include "shared/core/json.hpp"

namespace sortie::viewer {

/// Gives what a player is shown of their own agent, or null while they have none.
Json self_json(const Round& round);

}  // namespace sortie::viewer
