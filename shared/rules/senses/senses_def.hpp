#pragma once

#include "shared/content/definitions.hpp"
#include "shared/core/fields.hpp"

namespace sortie {

struct SensesDef {
    Real<0, 1000> sight_range = 40;
    Seconds<0.01, 10> interval = 0.1F;
    bool hunts = false;  ///< It knows where the nearest opponent is even when it sees none.
};
SORTIE_FIELDS(SensesDef, sight_range, interval, hunts);

}  // namespace sortie
