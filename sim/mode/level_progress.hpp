#pragma once

#include <vector>

#include "shared/core/entity.hpp"
#include "shared/core/tick.hpp"
#include "shared/rules/mode/match_status.hpp"

namespace sortie {

struct LevelScriptState {
    bool has_run = false;
    bool cause_held = false;      ///< In the last tick. One that repeats waits for it to lapse.
    Ticks due_in = 0;             ///< Zero unless it is about to run.
    std::uint8_t seat = no_seat;  ///< Of whoever set it off.
};
SORTIE_FIELDS(LevelScriptState, has_run, cause_held, due_in, seat);

/// How far a level's scripts have got. A checkpoint keeps all of it.
struct LevelScriptProgress {
    std::vector<LevelScriptState> scripts;
    DoorMask shut_doors = 0;
    MaybeId<ObjectiveDef> objective;
};
SORTIE_FIELDS(LevelScriptProgress, scripts, shut_doors, objective);

struct Narrator {
    Narration narration;
    Tick began = 0;
};
SORTIE_FIELDS(Narrator, narration, began);

/// What became of one marker.
struct MarkerInstance {
    EntityId entity;
    bool sent = false;  ///< A script has sent this enemy to `destination`.
    Vec3 destination;

    using KeptAtCheckpoint = FieldList<&MarkerInstance::sent, &MarkerInstance::destination>;
};
SORTIE_FIELDS(MarkerInstance, entity, sent, destination);

struct LevelProgress {
    LevelScriptProgress plot;
    Narrator narrator;
    std::vector<MarkerInstance> placed;  ///< By marker.

    using KeptAtCheckpoint = FieldList<&LevelProgress::plot>;
};
SORTIE_FIELDS(LevelProgress, plot, narrator, placed);

}  // namespace sortie
