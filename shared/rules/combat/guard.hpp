#pragma once

#include "shared/content/definitions.hpp"
#include "shared/core/tick.hpp"
#include "shared/rules/agents/intent.hpp"
#include "shared/rules/match_rules.hpp"

namespace sortie {

struct BlockDef {
    /// The longest that a block holds, in beats of the match's `tempo`.
    Real<0.1, 64> beats = 4;
    /// The time from the end of one block until it can block again.
    Seconds<0, 600> cooldown = 1;
    /// The share of a blow's damage and effects that a block stops.
    Real<0, 1> absorbs = 0.8F;
    /// A block covers this many degrees to either side of the aim.
    Real<0, 180> arc = 70;
};
SORTIE_FIELDS(BlockDef, beats, cooldown, absorbs, arc);

struct Guard {
    Ticks held = 0;  ///< Zero while it is down.
    Ticks cooldown = 0;
};
SORTIE_FIELDS(Guard, held, cooldown);

/// One tick of blocking, which keeps the agent from attacking.
inline void hold_guard(Guard& guard, Intent& intent, const BlockDef& def, const MatchRules& rules) {
    count_down(guard.cooldown);
    if (guard.held > 0 &&
        (!intent.buttons.block || guard.held >= rules.ticks_in_beats(def.beats))) {
        guard = {.cooldown = def.cooldown.ticks};
    } else if (intent.buttons.block && guard.cooldown == 0) {
        ++guard.held;
        intent.fire = intent.buttons.melee = false;
    }
}

}  // namespace sortie
