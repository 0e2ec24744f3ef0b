#pragma once

#include "shared/core/entity.hpp"
#include "shared/core/quantised.hpp"

namespace sortie {

SORTIE_ENUM(CueKind, climb_possible, climb_impossible, climb_started, ladder_mounted, ladder_left,
            obstacle_faced, obstacle_cleared, dashed, last_stand, downed, revived, reloaded,
            picked_up, dropped, used, caught, thrown, locked_on, lock_broken, blocked, struck,
            takedown, interrupted, stunned, helmet_lost, slow_motion, explosion, prop_broken,
            part_broken, deflected, alerted, crashed, door_opened, door_shut, encounter_cleared,
            checkpoint, objective, restarted, level_entered, returned, shield_broken, launched,
            wall_broken);

/// A moment that a renderer or a speaker would mark. No rule depends on one.
struct Cue {
    CueKind kind = CueKind::climb_possible;
    EntityId subject;
    EntityId object;  ///< What it was done to, if anything.
    Point position;
};
SORTIE_FIELDS(Cue, kind, subject, object, position);

}  // namespace sortie
