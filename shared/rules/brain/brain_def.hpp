#pragma once

#include "shared/content/definitions.hpp"
#include "shared/core/fields.hpp"

namespace sortie {

struct BrainDef {
    Real<0, 1000> fighting_distance = 10;  ///< It closes to this, then circles its target.
    Seconds<0, 60> reaction = 0.4F;        ///< From seeing a target to the first shot.
    Seconds<0.05, 60> strafe_time = 1.5F;  ///< The mean time between changes of direction.
};
SORTIE_FIELDS(BrainDef, fighting_distance, reaction, strafe_time);

}  // namespace sortie
