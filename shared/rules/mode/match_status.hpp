#pragma once

#include "shared/core/quantised.hpp"
#include "shared/level/doors.hpp"
#include "shared/rules/agents/identity.hpp"
#include "shared/rules/match_rules.hpp"
#include "shared/rules/maybe_id.hpp"
#include "shared/rules/mode/level_script_defs.hpp"
#include "shared/rules/mode/run_defs.hpp"

namespace sortie {

/// What there is to do at the waypoint.
SORTIE_ENUM(WaypointTask, none, go, fight, use);

struct Waypoint {
    WaypointTask errand = WaypointTask::none;
    Point position;
};
SORTIE_FIELDS(Waypoint, errand, position);

struct Narration {
    MaybeId<NarrationDef> def;
    std::uint8_t seat = no_seat;  ///< Whose input it locks.
};
SORTIE_FIELDS(Narration, def, seat);

struct RunStatus {
    MaybeId<LevelDef> level;
    MaybeId<DifficultyDef> difficulty;
    MaybeId<ObjectiveDef> objective;
    Narration narration;
    DoorMask shut_doors = 0;
    std::int32_t respawns_left = 0;
    std::int32_t restarts_left = 0;
    bool in_combat = false;
    Outcome outcome = Outcome::running;
};
SORTIE_FIELDS(RunStatus, level, difficulty, objective, narration, shut_doors, respawns_left,
              restarts_left, in_combat, outcome);

/// How the run stands. Everyone in a match is told the same.
struct MatchStatus {
    Waypoint waypoint;
    RunStatus standing;  ///< It seldom changes, and so mostly costs one bit.
};
SORTIE_FIELDS(MatchStatus, waypoint, standing);

}  // namespace sortie
