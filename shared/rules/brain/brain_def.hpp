#pragma once

#include "shared/content/definitions.hpp"
#include "shared/core/fields.hpp"

namespace sortie {

struct BrainDef {
    Real<0, 1000> fighting_distance = 10;  ///< It closes to this, then circles its target.
    Seconds<0, 60> reaction = 0.4F;        ///< From seeing a target to the first shot.
    Seconds<0.05, 60> strafe_time = 1.5F;  ///< The mean time between changes of direction.
    bool sprints = false;                  ///< While it sees no one to fight.
    // The chances that it does each of these at a change of direction.
    Real<0, 1> dash_chance = 0;
    Real<0, 1> block_chance = 0;
    Real<0, 1> crouch_chance = 0;
};
SORTIE_FIELDS(BrainDef, fighting_distance, reaction, strafe_time, sprints, dash_chance,
              block_chance, crouch_chance);

}  // namespace sortie
