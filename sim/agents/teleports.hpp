#pragma once

#include "shared/core/fields.hpp"

namespace sortie {

/// Counts the times that an agent was put somewhere else, so that clients do not blend the move.
struct Teleports {
    std::uint8_t count = 0;  ///< It wraps.
};
SORTIE_FIELDS(Teleports, count);

}  // namespace sortie
