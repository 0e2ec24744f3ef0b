#pragma once

#include <vector>

#include "shared/rules/content.hpp"
#include "sim/mode/level_progress.hpp"

namespace sortie {

/// What a checkpoint keeps of one marker.
struct MarkerState {
    bool gone = false;  ///< Its enemy had died, its pickup had been taken, or its wall had broken.
    EncounterPhase phase = EncounterPhase::waiting;
    std::int32_t uses = 0;
    bool sent = false;
    Vec3 destination;
    bool at_end = false;
};
SORTIE_FIELDS(MarkerState, gone, phase, uses, sent, destination, at_end);

/// All that a level is rebuilt from. Until one is reached, that is the level's start.
struct Checkpoint {
    bool reached = false;
    Vec3 place;
    LevelScriptProgress plot;
    std::vector<MarkerState> marks;
};
SORTIE_FIELDS(Checkpoint, reached, place, plot, marks);

/// What outlasts a level.
struct Run {
    std::uint64_t seed = 0;
    Tick began = 0;
    MaybeId<LevelDef> level;
    MaybeId<DifficultyDef> difficulty;
    std::uint32_t scene = 0;  ///< This rises whenever a level is built or rebuilt.
    std::int32_t restarts_left = 0;
    Ticks wiped_for = 0;
    Checkpoint checkpoint;
    std::vector<Bytes> params;  ///< The match was set up with these, each as NAME=VALUE.

    DifficultyDef hardness(const Content& content) const {
        return difficulty ? content.difficulty[*difficulty] : DifficultyDef{};
    }

    using OutlastsLevel =
        FieldList<&Run::seed, &Run::began, &Run::level, &Run::difficulty, &Run::scene,
                  &Run::restarts_left, &Run::checkpoint, &Run::params>;
};
SORTIE_FIELDS(Run, seed, began, level, difficulty, scene, restarts_left, wiped_for, checkpoint,
              params);

}  // namespace sortie
