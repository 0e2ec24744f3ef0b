#pragma once

#include "shared/core/quantised.hpp"
#include "shared/level/fixtures.hpp"
#include "shared/rules/agents/identity.hpp"
#include "shared/rules/match_rules.hpp"
#include "shared/rules/maybe_id.hpp"
#include "shared/rules/mode/level_script_defs.hpp"
#include "shared/rules/mode/run_defs.hpp"

namespace sortie {

/// What there is to do at the waypoint. Only a script's objective gives the last four.
SORTIE_ENUM(WaypointTask, none, go, fight, use, hold, lift, carry, destroy);

struct Waypoint {
    WaypointTask errand = WaypointTask::none;
    Point position;
    /// Above zero, players are to come this near even in the middle of a fight.
    Fixed<8> radius;
    EntityId subject;  ///< This is what to lift or destroy, or the agent that carries.
};
SORTIE_FIELDS(Waypoint, errand, position, radius, subject);

SORTIE_ENUM(ObjectiveState, active, done, failed);
SORTIE_ENUM(ObjectiveTask, none, go, hold, use, destroy, carry, escort);

/// An objective that a script has shown.
struct ObjectiveView {
    DefId<ObjectiveDef> def;
    ObjectiveState state = ObjectiveState::active;
    float done = 0;
    float total = 0;    ///< This is zero while the objective shows no progress.
    Tick deadline = 0;  ///< Its countdown ends at this tick. It is zero while there is none.
    ObjectiveTask task = ObjectiveTask::none;
    EntityId subject;  ///< The task is about this entity, if about any.
    Point position;    ///< This is where to go, to hold or to carry the subject to.
    Fixed<8> radius;
};
SORTIE_FIELDS(ObjectiveView, def, state, done, total, deadline, task, subject, position, radius);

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
    DoorMask shut_doors = 0;  ///< This repeats the first fifteen of `shut`.
    std::int32_t respawns_left = 0;
    std::int32_t restarts_left = 0;
    bool in_combat = false;
    Outcome outcome = Outcome::running;
    Faction winner;   ///< This is zero unless a script has named one.
    FixtureSet shut;  ///< These doors are shut, and these walls stand.
};
SORTIE_FIELDS(RunStatus, level, difficulty, objective, narration, shut_doors, respawns_left,
              restarts_left, in_combat, outcome, winner, shut);

/// How the run stands. Everyone in a match is told the same.
struct MatchStatus {
    Waypoint waypoint;
    RunStatus standing;  ///< It seldom changes, and so mostly costs one bit.
};
SORTIE_FIELDS(MatchStatus, waypoint, standing);

}  // namespace sortie
