#pragma once

#include <vector>

#include "shared/core/entity.hpp"
#include "shared/core/tick.hpp"
#include "shared/rules/mode/match_status.hpp"

namespace sortie {

struct LevelScriptState {
    bool has_run = false;
    bool cause_held = false;      ///< Its cause held last tick, and must lapse before a repeat.
    Ticks due_in = 0;             ///< This is zero unless the script is about to run.
    std::uint8_t seat = no_seat;  ///< The player in this seat set it off.
};
SORTIE_FIELDS(LevelScriptState, has_run, cause_held, due_in, seat);

/// How far a level's scripts have got. A checkpoint keeps all of it.
struct LevelScriptProgress {
    std::vector<LevelScriptState> scripts;
    DoorMask shut_doors = 0;  ///< This repeats the first fifteen of `shut`, as they were released.
    MaybeId<ObjectiveDef> objective;
    FixtureSet shut;  ///< These doors are shut, and these walls stand.

    void set_shut(FixtureId id, bool is_shut) {
        shut.set(id, is_shut);
        shut_doors = shut.words.empty() ? 0 : shut.words.front() & every_door;
    }
};
SORTIE_FIELDS(LevelScriptProgress, scripts, shut_doors, objective, shut);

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
    std::vector<MarkerInstance> placed;  ///< These are in the order of the level's markers.

    using KeptAtCheckpoint = FieldList<&LevelProgress::plot>;
};
SORTIE_FIELDS(LevelProgress, plot, narrator, placed);

}  // namespace sortie
