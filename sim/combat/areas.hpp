#pragma once

#include "sim/agents/crowd.hpp"
#include "sim/combat/area_harm.hpp"
#include "sim/scene/props/props.hpp"

namespace sortie {

struct Area {
    DefId<AreaDef> def;
    Identity owner;
    Vec3 position;
    Tick began = 0;
};
SORTIE_FIELDS(Area, def, owner, position, began);

/// What an area can reach.
struct AreaInputs {
    const Table<Identity>& agents;
    const Table<Body>& bodies;
    const Crowd& crowd;
    const PropCache& props;
};

/// Makes the areas that this tick asks for, moves those that follow, and lets each pulse and end.
void run_areas(Table<Area>& areas, Entities& entities, AreaHarm& harm, Events& events,
               const AreaInputs& inputs, const Stage& stage, Tick now);

}  // namespace sortie
