#include "sim/mode/game_mode.hpp"

#include "sim/mode/adaptation.hpp"
#include "sim/mode/checkpoints.hpp"
#include "sim/mode/judge.hpp"
#include "sim/mode/level_scripts.hpp"
#include "sim/mode/perks.hpp"
#include "sim/mode/script_actions.hpp"
#include "sim/mode/spawning.hpp"
#include "sim/mode/stranded.hpp"

namespace sortie {

void run_game_mode(World& world, Events& events, const Crowd& crowd, NavQuery& nav,
                   const Stage& stage, Scripts* scripts) {
    const Content& content = stage.content;
    const Tick now = world.now;
    note_perks(world, content);
    run_seats(world.seats, events, content);
    run_level_scripts(world, events, nav, stage);
    run_encounters(world.encounters, world.random.encounters, events,
                   {world.encounter_members, crowd, world.agents, world.combat.on,
                    encounter_size(world.run, world.seats, content)},
                   nav, content, now);
    track_combat(world.combat, world.seats, events, world.encounters, world.awareness, world.agents,
                 content.match, now);
    hold_narration(world.story.narrator, world.conditions, world.seats, world.combat, content, now);
    return_stranded(world, events, nav, stage);
    spawn_agents(world, events, nav, stage);
    if (scripts) {
        run_timers(world.scripts, events, now);
        scripts->run(ScriptPoint::agents_spawned);
    }
    model_players(world.seats, events,
                  {world.agents, world.intents, world.health, world.arsenals, world.combat.on},
                  content, now - world.run.began);
    judge_run(world.run, world.score, events, world.seats, world.encounters, stage);
    if (scripts) {
        scripts->run(ScriptPoint::run_judged);
        track_objectives(world, content);
    }
    reach_checkpoint(world, events, nav, stage);
    keep_score(world.score, world.roster, events, world.seats, world.agents, content.match);
}

}  // namespace sortie
