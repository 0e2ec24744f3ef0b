#include "sim/step.hpp"

#include "shared/rules/agent_step.hpp"
#include "sim/ai/brains/think.hpp"
#include "sim/ai/navigation/edges.hpp"
#include "sim/ai/senses/hearing.hpp"
#include "sim/ai/senses/sight.hpp"
#include "sim/combat/aiming.hpp"
#include "sim/combat/explode.hpp"
#include "sim/combat/melee.hpp"
#include "sim/combat/patterns/bulletml.hpp"
#include "sim/combat/projectiles/fly.hpp"
#include "sim/combat/projectiles/launching.hpp"
#include "sim/combat/throwing.hpp"
#include "sim/mode/adaptation.hpp"
#include "sim/mode/barriers.hpp"
#include "sim/mode/game_mode.hpp"
#include "sim/mode/handover.hpp"
#include "sim/mode/movers.hpp"
#include "sim/mode/script_actions.hpp"
#include "sim/mode/spawning.hpp"
#include "sim/mode/waypoint.hpp"
#include "sim/world_agent.hpp"

namespace sortie {

namespace {

/// One tick's phases. Each lists its systems in order, with the tables that they are given.
struct Phases {
    World& w;
    Events& events;
    Caches& caches;
    const Stage& stage;
    std::span<const Command> commands;
    const PhaseObserver& observer;

    const Tick now = w.now;
    const Content& content = stage.content;
    const Terrain terrain = stage.terrain();
    Crowd& crowd = caches.crowd;
    const MeleeInputs melee_inputs{w.agents, w.bodies, w.arsenals, w.conditions, w.awareness};
    const InteractionInputs interaction_inputs{w.agents, w.bodies, w.intents};
    const ItemTables item_tables{w.health, w.arsenals,   w.agents,
                                 w.bodies, w.conditions, w.afflictions};

    void end_phase(std::string_view name) const {
        if (observer) observer(name);
    }

    void run_scripts(ScriptPoint point) const {
        if (caches.scripts) caches.scripts->run(point);
    }

    void take_commands() {
        change_seats(w, events, commands, content);
        apply_commands(w.seats, w.roster, w.run, w.intents, events, commands, content, now);
        assign_brains(w, stage);
        take_messages(w, events, commands, content);
        run_scripts(ScriptPoint::commands_taken);
        release_pending(w, events, content);
        crowd.index(w.agents, w.bodies, content);
    }

    void sense() {
        measure_exposure(w.exposures, {w.agents, w.bodies, w.sights, w.arsenals, w.fires}, stage,
                         now);
        perceive(w.awareness, w.rotas.sight_rays, events,
                 {w.agents, w.bodies, w.sights, w.conditions, w.exposures, w.engagements, crowd},
                 stage, now);
    }

    void assign_roles() {
        deal_tickets(w.engagements, w.awareness, caches.tickets,
                     {w.agents, w.bodies, w.conditions, w.casters}, content, now);
        update_squads(w.squads, w.followers, w.random.brains,
                      {w.agents, w.bodies, w.sights, w.awareness, crowd}, stage, now);
        tend_minions(w.casters, w.minions, w.agents, events, now);
    }

    void decide() {
        if (!w.brains.empty()) think(w, events, caches, stage, waypoint_of(w, stage));
    }

    void steer() {
        const NavigationInputs inputs{w.agents,    w.bodies,     w.traversals, w.fires,
                                      w.agilities, w.conditions, w.rides};
        navigate(w.routes, w.rotas.path_searches, w.intents, w.footings, caches.nav, inputs, stage,
                 now);
        separate_agents(w.intents, w.routes, crowd);
        mind_edges(w.intents, w.routes, caches.nav, inputs, stage);
    }

    // step_agents calls the next three, as it runs the rules that clients predict.

    void each(const auto& rule) {
        const bool has_riders = terrain.collision.has_movers();
        const std::span<const EntityId> ids = w.intents.ids();
        const std::span<Intent> intents = w.intents.rows();
        for (std::size_t index = 0; index < ids.size(); ++index) {
            WorldAgent agent{w,       events,     caches, stage,         content,
                             terrain, ids[index], index,  intents[index]};
            const Ride* ride = has_riders && agent.is_lagging() ? w.rides.find(agent.id) : nullptr;
            const Collision::Moment then = terrain.collision.at(ride ? ride->clock : now);
            rule(agent);
        }
    }

    void each_acting(const auto& rule) {
        each([&](WorldAgent& agent) {
            if (!agent.intent.waiting) rule(agent);
        });
    }

    void reach(StepPoint point) {
        switch (point) {
            case StepPoint::admitted:
                run_takedowns(w.takedowns, w.intents, events, melee_inputs, content);
                break;
            case StepPoint::about_to_walk:
                forget_landed_knockbacks(w.shoves);
                fly_agents(w.flyers, w.routes, w.bodies, w.intents, w.rotas.air_searches,
                           caches.air, {w.agents, w.conditions, &caches.nav}, content, now);
                break;
            case StepPoint::moved:
                bring_riders_forward(w, terrain.collision);
                crowd.index(w.agents, w.bodies, content);
                remember_positions(w.history, caches.frame_hashes, w.agents, w.bodies, w.intents,
                                   content);
                end_phase("movement");
                move_props(w.props, caches.props, events, w.agents, w.bodies, w.intents, crowd,
                           stage, now);
                end_phase("props");
                aim_npcs(w.sights, w.intents, {w.agents, w.bodies, w.arsenals, w.swings, w.history},
                         stage);
                take_riders_back(w);
                break;
            case StepPoint::about_to_attack:
                start_takedowns(w.takedowns, w.intents, events, w.swings, melee_inputs, content);
                break;
        }
    }

    void move_and_attack() {
        carry_things(w, stage);
        take_riders_back(w);
        step_agents(*this);
        land_casts(w.random.brains, events, {w.bodies, w.intents, w.casters, crowd, caches.nav},
                   stage);
        bring_riders_forward(w, terrain.collision);
        drive_movers(w, events, crowd, stage);
        run_remains(w.remains, events, stage);
    }

    void interact() {
        read_use_buttons(w.hands, w.intents);
        throw_and_catch(w.hands, w.props, w.projectiles, caches.flights, events, interaction_inputs,
                        stage, now);
        revive_teammates(w.hands, w.health, events, interaction_inputs, stage);
        use_objects(w.hands, w.usables, item_tables, events, interaction_inputs, stage, now);
        trade_pickups(w.pickups, w.hands, item_tables, events, w.intents, stage);
        lift_props(w.hands, w.props, events, interaction_inputs, stage);
    }

    void fly() {
        const ProjectileInputs targets{w.agents, w.bodies,     crowd,   w.history,
                                       w.props,  caches.props, w.parts, w.walls};
        run_patterns(w.patterns, events, w.agents, w.bodies, w.intents, content, now);
        launch_shots(w.projectiles, events, events.shot, stage, now);
        fly_projectiles(w.projectiles, caches.flights, w.whereabouts, events, targets, stage, now);
        run_bulletml(w.projectiles, w.random.patterns, events, targets, stage, now);
        launch_shots(w.projectiles, events, events.rebound, stage, now + 1);
    }

    void blast_and_burn() {
        caches.area_harm.clear();
        explode(caches.area_harm, events, crowd, w.props, caches.props, w.scenery, w.walls, stage);
        run_areas(w.areas, w.entities, caches.area_harm, events,
                  {w.agents, w.bodies, crowd, caches.props}, stage, now);
        burn(w.fires, w.scenery, w.props, caches.scenery, caches.props, caches.area_harm, events,
             crowd, {w.agents, w.bodies}, stage, now);
        ignite(w.fires, w.entities, events, w.scenery, w.props, {w.agents, w.bodies}, content, now);
    }

    void resolve_damage() {
        const StatusTables statuses{w.conditions, w.afflictions, content};
        recover(w.health, events, w.agents, statuses);
        absorb_blocked(events, w.guards, w.sights, melee_inputs, content);
        knock_back(w.bodies, w.shoves, events, w.agents, w.intents, content);
        apply_poise_damage(w.strains, events, w.agents, w.conditions, content);
        scale_damage(events, w.seats, w.agents, w.run.hardness(content));
        modify_damage(events, w.agents, statuses);
        run_scripts(ScriptPoint::damage_scaled);
        apply_damage(w.health, events, w.agents, statuses);
        damage_props(w.props, events, content, now);
        damage_walls(w, events, stage);
        remember_blows(w.engagements, events, content.tactics, now);
        notice_threats(w.brains, w.random.brains, events, w.agents, w.bodies, content, now);
        listen(w.awareness, events, {w.agents, w.bodies, w.health, w.arsenals}, content, now);

        stop_patterns(w.patterns, events);
        stop_bulletml(w.projectiles, events, now);
        break_off_attacks(w.swings, w.arsenals, events, w.agents, content);
        fumble(w.hands, w.props, events, interaction_inputs);
        leave_remains(w.remains, w.entities, events, {w.bodies, w.sights, w.arsenals, w.pockets},
                      content);
        drop_loot(w.random.loot, w.serials, events, w.seats, w.bodies, content);
        run_pickups(w.pickups, w.entities, events, stage, now);
        run_scripts(ScriptPoint::damage_landed);
        park_agents(w, content);
        remove_entities(w, events);
        update_conditions(w.conditions, w.afflictions, events,
                          {w.health, w.fires, w.hands, w.takedowns}, content);
        break_casts(w, events, content);
    }

    void play_game_mode() {
        run_game_mode(w, events, crowd, caches.nav, stage, caches.scripts.get());
    }
};

}  // namespace

void step(World& world, Events& events, Caches& caches, const Stage& stage,
          std::span<const Command> commands, const PhaseObserver& observer,
          const HandlerObserver& handler_observer) {
    ++world.now;
    events.clear();
    if (caches.scripts)
        caches.scripts->attach({world, events, caches.nav, stage, &handler_observer});
    Phases phases{world, events, caches, stage, commands, observer};
    const auto run = [&](std::string_view name, void (Phases::*phase)()) {
        (phases.*phase)();
        phases.end_phase(name);
    };

    run("commands", &Phases::take_commands);

    // Everyone decides before anyone moves, so low ids get no head start.
    run("senses", &Phases::sense);
    run("tactics", &Phases::assign_roles);
    run("brains", &Phases::decide);
    run("navigation", &Phases::steer);

    // Attacks only emit damage. It all lands together, so two fighters can kill each other.
    run("weapons", &Phases::move_and_attack);
    run("interaction", &Phases::interact);
    run("projectiles", &Phases::fly);
    run("fire", &Phases::blast_and_burn);
    run("damage", &Phases::resolve_damage);

    run("encounters", &Phases::play_game_mode);
    events.close();
}

}  // namespace sortie
