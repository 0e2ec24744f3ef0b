#pragma once

#include <vector>

#include "shared/core/entity.hpp"
#include "shared/core/tick.hpp"
#include "shared/rules/plot/briefing.hpp"

namespace sortie {

struct ScriptState {
    bool has_run = false;
    bool cause_held = false;      ///< In the last tick. One that repeats waits for it to lapse.
    Ticks due_in = 0;             ///< Zero unless it is about to run.
    std::uint8_t seat = no_seat;  ///< Of whoever set it off.
};
SORTIE_FIELDS(ScriptState, has_run, cause_held, due_in, seat);

/// How far a level's scripts have got. A checkpoint keeps all of it.
struct Plot {
    std::vector<ScriptState> scripts;
    DoorMask shut_doors = 0;
    MaybeId<ObjectiveDef> objective;
};
SORTIE_FIELDS(Plot, scripts, shut_doors, objective);

struct Narrator {
    Narration narration;
    Tick began = 0;
};
SORTIE_FIELDS(Narrator, narration, began);

/// What became of one marker.
struct Placed {
    EntityId entity;
    bool sent = false;  ///< A script has sent this enemy to `destination`.
    Vec3 destination;
};
SORTIE_FIELDS(Placed, entity, sent, destination);

struct Story {
    Plot plot;
    Narrator narrator;
    std::vector<Placed> placed;  ///< By marker.
};
SORTIE_FIELDS(Story, plot, narrator, placed);

}  // namespace sortie
