#pragma once

#include "shared/rules/abilities/ability_def.hpp"
#include "shared/rules/adaptation/adaptation_defs.hpp"
#include "shared/rules/cue.hpp"
#include "shared/rules/damage/damage.hpp"
#include "shared/rules/encounters/encounter.hpp"
#include "shared/rules/fire/fire.hpp"
#include "shared/rules/match/match_rules.hpp"
#include "shared/rules/patterns/script_run.hpp"
#include "shared/rules/patterns/volley.hpp"
#include "shared/rules/plot/briefing.hpp"
#include "shared/rules/projectiles/course.hpp"

namespace sortie {

template <class Event>
struct Timed {
    Tick tick = 0;
    Event event;

    BOOST_DESCRIBE_CLASS(Timed, (), (tick, event), (), ())
};

/// Events that reach each client once, and in order.
struct Notices {
    std::vector<Projectile> launches;
    std::vector<Volley> volleys;
    std::vector<Timed<Course>> courses;  ///< For a late joiner: homing ones, as the tick ends.
    std::vector<Timed<Whereabouts>> whereabouts;
    std::vector<Timed<Retarget>> retargets;
    /// Ordinary bullets that a script released before the notice's tick are among the launches.
    std::vector<Timed<ScriptStart>> scripts;
    std::vector<ScriptNews> script_news;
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
SORTIE_FIELDS(Notices, launches, volleys, courses, whereabouts, retargets, scripts, script_news,
              hits, deaths, ignitions, waves, endings, tells, cues, combat, narrations, hints);

}  // namespace sortie
