#pragma once

#include "shared/core/quantised.hpp"
#include "shared/level/doors.hpp"
#include "shared/rules/agents/identity.hpp"
#include "shared/rules/match/match_rules.hpp"
#include "shared/rules/maybe_id.hpp"
#include "shared/rules/plot/plot_defs.hpp"
#include "shared/rules/run/run_defs.hpp"

namespace sortie {

/// What there is to do at the waypoint.
SORTIE_ENUM(Errand, none, go, fight, use);

struct Waypoint {
    Errand errand = Errand::none;
    Point position;
};
SORTIE_FIELDS(Waypoint, errand, position);

struct Narration {
    MaybeId<NarrationDef> def;
    std::uint8_t seat = no_seat;  ///< Whose input it locks.
};
SORTIE_FIELDS(Narration, def, seat);

struct Standing {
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
SORTIE_FIELDS(Standing, level, difficulty, objective, narration, shut_doors, respawns_left,
              restarts_left, in_combat, outcome);

/// How the run stands. Everyone in a match is told the same.
struct Briefing {
    Waypoint waypoint;
    Standing standing;  ///< It seldom changes, and so mostly costs one bit.
};
SORTIE_FIELDS(Briefing, waypoint, standing);

}  // namespace sortie
