#pragma once

#include <vector>

#include "shared/core/flags.hpp"
#include "shared/rules/mode/adaptation_defs.hpp"

namespace sortie {

/// What happened to a player since their model was last updated.
struct Sample {
    float dealt = 0;
    float taken = 0;
    bool fell = false;
    bool active = false;  ///< They moved or attacked.
    Flags<Mechanic> used;
};
SORTIE_FIELDS(Sample, dealt, taken, fell, active, used);

/// How a player has been doing. Each figure is smoothed exponentially.
struct PlayerModel {
    Sample sample;
    float dealing = 0;
    float suffering = 0;
    float falling = 0;
    float multiplier = 1;  ///< This multiplies the damage that they deal.
    // The needs and the neglect run from 0 to 1.
    float health_need = 0;
    float ammunition_need = 0;
    std::vector<float> neglect;  ///< There is one for each mechanic.
};
SORTIE_FIELDS(PlayerModel, sample, dealing, suffering, falling, multiplier, health_need,
              ammunition_need, neglect);

}  // namespace sortie
