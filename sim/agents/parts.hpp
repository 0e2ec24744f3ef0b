#pragma once

#include "shared/core/fields.hpp"

namespace sortie {

/// Only an agent whose parts have been hit has a row.
struct PartsState {
    std::uint8_t broken = 0;  ///< A bit for each part.
};
SORTIE_FIELDS(PartsState, broken);

}  // namespace sortie
