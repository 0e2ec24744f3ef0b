#include "sim/step.hpp"

#include "sim/agents/lifecycle.hpp"
#include "sim/movement/locomotion.hpp"
#include "sim/weapons/firing.hpp"

namespace sortie {

void step(World& world, Events& events, Caches& caches, const Stage& stage,
          std::span<const Command> commands, const PhaseObserver& observer) {
    World& w = world;
    const Content& content = stage.content;
    const Collision& level = stage.collision;
    Crowd& crowd = caches.crowd;
    const auto finished = [&](std::string_view phase) {
        if (observer) observer(phase);
    };

    for_each_field<Events>([&](std::string_view /*name*/, auto list) { (events.*list).clear(); });
    const Tick now = ++w.now;
    apply_commands(w.seats, w.intents, events, commands, content, now);
    assign_brains(w);
    crowd.index(w.agents, w.bodies, content);
    finished("commands");

    // Everyone decides before anyone moves, so low ids get no head start.
    perceive(w.awareness, w.agents, w.bodies, crowd, level, content, now);
    finished("senses");
    think(w.brains, w.intents, w.routes, w.random.brains,
          {w.agents, w.bodies, w.arsenals, w.awareness, next_objective(w.encounters)}, content,
          now);
    finished("brains");
    navigate(w.routes, w.path_queue, w.intents, w.footings, w.bodies, caches.nav, content.match,
             now);
    keep_apart(w.intents, w.routes, crowd);
    finished("navigation");

    move_agents(w.bodies, w.footings, events, w.agents, w.intents, crowd, w.history, caches.nav,
                stage);
    crowd.index(w.agents, w.bodies, content);
    remember_positions(w.history, w.agents, w.bodies, content.match);
    finished("movement");

    fire_weapons(w.arsenals, events, w.agents, w.intents, w.bodies, content);
    launch_projectiles(w.projectiles, events, content.match, now);
    fly_projectiles(w.projectiles, caches.flights, events, w.agents, crowd, w.history, stage, now);
    finished("projectiles");

    burn(w.fires, w.scenery, caches.scenery, events, crowd, {w.agents, w.bodies}, stage, now);
    ignite(w.fires, w.entities, events, w.scenery, {w.agents, w.bodies}, content, now);
    finished("fire");

    // Damage lands together, so two fighters can kill each other.
    apply_damage(w.health, events, w.agents, content);
    remove_entities(w, events);
    run_seats(w.seats, events, content.match);
    run_encounters(w.encounters, w.random.encounters, events, w.encounter_members, w.agents.size(),
                   crowd, caches.nav, content, now);
    spawn_agents(w, events, caches.nav, content);
    keep_score(w.score, events, w.seats, w.encounters);
    finished("encounters");
}

}  // namespace sortie
