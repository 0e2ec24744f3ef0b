#pragma once

#include "shared/rules/agents/damage.hpp"
#include "shared/rules/combat/ability_def.hpp"
#include "shared/rules/combat/fire.hpp"
#include "shared/rules/combat/patterns/bulletml_run.hpp"
#include "shared/rules/combat/patterns/volley.hpp"
#include "shared/rules/combat/projectiles/homing_state.hpp"
#include "shared/rules/cue.hpp"
#include "shared/rules/match_rules.hpp"
#include "shared/rules/mode/adaptation_defs.hpp"
#include "shared/rules/mode/encounter.hpp"
#include "shared/rules/mode/match_status.hpp"

namespace sortie {

template <class Event>
struct Timed {
    Tick tick = 0;
    Event event;

    friend SORTIE_FIELD_LIST(Timed, tick, event)
};

/// Events that reach each client once, and in order.
struct ReliableEvents {
    std::vector<Projectile> launches;
    std::vector<Volley> volleys;
    std::vector<Timed<HomingState>> courses;  ///< For a late joiner: homing ones, as the tick ends.
    std::vector<Timed<HomingTarget>> whereabouts;
    std::vector<Timed<Retarget>> retargets;
    /// Ordinary bullets that a script released before the notice's tick are among the launches.
    std::vector<Timed<BulletmlStart>> scripts;
    std::vector<BulletmlUpdate> script_news;
    std::vector<Timed<ProjectileHit>> hits;
    std::vector<Timed<Death>> deaths;
    std::vector<Timed<Ignition>> ignitions;
    std::vector<Timed<Wave>> waves;
    std::vector<Timed<Outcome>> endings;
    std::vector<Timed<Tell>> tells;
    std::vector<Timed<Cue>> cues;
    std::vector<Timed<CombatChange>> combat;
    std::vector<Timed<Narration>> narrations;
    std::vector<Timed<Hint>> hints;
};
SORTIE_FIELDS(ReliableEvents, launches, volleys, courses, whereabouts, retargets, scripts,
              script_news, hits, deaths, ignitions, waves, endings, tells, cues, combat, narrations,
              hints);

}  // namespace sortie
