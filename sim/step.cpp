#include "sim/step.hpp"

#include "sim/adaptation/adaptation.hpp"
#include "sim/agents/lifecycle.hpp"
#include "sim/agility/exertion.hpp"
#include "sim/aim/looking.hpp"
#include "sim/blasts/explode.hpp"
#include "sim/brain/think.hpp"
#include "sim/melee/brawl.hpp"
#include "sim/movement/locomotion.hpp"
#include "sim/patterns/scripts.hpp"
#include "sim/plot/scripts.hpp"
#include "sim/projectiles/fly.hpp"
#include "sim/projectiles/launching.hpp"
#include "sim/run/checkpoints.hpp"
#include "sim/run/judge.hpp"
#include "sim/senses/hearing.hpp"
#include "sim/senses/sight.hpp"
#include "sim/traversal/climbers.hpp"
#include "sim/weapons/firing.hpp"

namespace sortie {

namespace {

/// One tick's phases. Each lists its systems in order, with the tables that they are given.
struct Phases {
    World& w;
    Events& events;
    Caches& caches;
    const Stage& stage;
    std::span<const Command> commands;

    const Tick now = w.now;
    const Content& content = stage.content;
    Crowd& crowd = caches.crowd;
    const Brawlers brawlers{w.agents, w.bodies, w.arsenals, w.conditions, w.awareness};
    const Users users{w.agents, w.bodies, w.intents};
    const Takers takers{w.health, w.arsenals, w.agents, w.bodies};

    void take_commands() {
        for_each_field<Events>(
            [&](std::string_view /*name*/, auto list) { (events.*list).clear(); });
        apply_commands(w.seats, w.roster, w.run, w.intents, events, commands, content, now);
        assign_brains(w, stage);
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
                     {w.agents, w.bodies, w.conditions, w.casters}, content.tactics, now);
        muster(w.squads, w.followers, w.random.brains,
               {w.agents, w.bodies, w.sights, w.awareness, crowd}, stage, now);
        count_minions(w.casters, w.minions);
    }

    void decide() { think(w, events, caches, stage); }

    void steer() {
        navigate(w.routes, w.rotas.path_searches, w.intents, w.footings, caches.nav,
                 {w.agents, w.bodies, w.traversals, w.fires}, stage, now);
        keep_apart(w.intents, w.routes, crowd);
    }

    void move() {
        admit_intents(w.intents, w.agents, w.conditions, w.arsenals, w.sights, content);
        run_takedowns(w.takedowns, w.intents, events, brawlers, content);
        land_shoves(w.bodies, w.shoves, w.intents);
        exert_agents(w.agilities, w.bodies, w.intents, events, w.agents, stage);
        move_climbers(w.traversals, w.bodies, w.footings, w.intents, events, w.agents, caches.nav,
                      stage);
        fly_agents(w.flyers, w.routes, w.bodies, w.intents, w.rotas.air_searches, caches.air,
                   {w.agents, w.conditions}, content, now);
        drive_charges(w.casters, w.bodies, w.intents);
        move_agents(w.bodies, w.footings, events, w.agents, w.intents, crowd, w.history, caches.nav,
                    stage);
        crowd.index(w.agents, w.bodies, content);
        remember_positions(w.history, caches.frame_hashes, w.agents, w.bodies, w.intents, content);
    }

    void simulate_props() {
        move_props(w.props, caches.props, events, w.agents, w.bodies, w.intents, crowd, stage, now);
    }

    void attack() {
        aim_agents(w.sights, w.intents, events,
                   {w.agents, w.bodies, w.arsenals, w.swings, w.history}, stage);
        hold_guards(w.guards, w.intents, w.agents, content);
        start_takedowns(w.takedowns, w.intents, events, w.swings, brawlers, content);
        swing_weapons(w.swings, w.intents, events, brawlers, content);
        fire_weapons(w.arsenals, events, w.agents, w.intents, w.bodies, stage);
        run_casts(w.casters, w.random.brains, events,
                  {w.agents, w.bodies, w.intents, crowd, caches.nav}, stage, now);
        run_remains(w.remains, events, stage);
    }

    void interact() {
        read_use_buttons(w.hands, w.intents);
        throw_and_catch(w.hands, w.props, w.projectiles, caches.flights, events, users, stage, now);
        revive_teammates(w.hands, w.health, events, users, stage);
        use_objects(w.hands, w.usables, takers, events, users, stage, now);
        trade_pickups(w.pickups, w.hands, takers, events, w.intents, stage);
        lift_props(w.hands, w.props, events, users, stage);
    }

    void fly() {
        const Targets targets{w.agents, w.bodies, crowd, w.history, w.props, caches.props, w.parts};
        run_patterns(w.patterns, events, w.agents, w.bodies, w.intents, content, now);
        launch_shots(w.projectiles, events, events.shot, stage, now);
        fly_projectiles(w.projectiles, caches.flights, w.whereabouts, events, targets, stage, now);
        run_scripts(w.projectiles, w.random.patterns, events, targets, stage, now);
        launch_shots(w.projectiles, events, events.rebound, stage, now + 1);
    }

    void blast_and_burn() {
        explode(events, crowd, w.props, caches.props, w.scenery, stage);
        burn(w.fires, w.scenery, w.props, caches.scenery, caches.props, events, crowd,
             {w.agents, w.bodies}, stage, now);
        ignite(w.fires, w.entities, events, w.scenery, w.props, {w.agents, w.bodies}, content, now);
    }

    void resolve_damage() {
        recover(w.health, events, w.agents, content);
        absorb_blocked(events, w.guards, w.sights, brawlers, content);
        knock_back(w.bodies, w.shoves, events, w.agents, w.intents, content);
        strain_poise(w.strains, events, w.agents, w.conditions, content);
        scale_damage(events, w.seats, w.agents, w.run.hardness(content));
        apply_damage(w.health, events, w.agents, content);
        damage_props(w.props, events, content, now);
        remember_blows(w.engagements, events, content.tactics, now);
        notice_threats(w.brains, w.random.brains, events, w.agents, w.bodies, content, now);
        listen(w.awareness, events, {w.agents, w.bodies, w.health, w.arsenals}, content, now);

        stop_patterns(w.patterns, events);
        stop_scripts(w.projectiles, events, now);
        break_off_attacks(w.swings, w.arsenals, events, w.agents, content);
        fumble(w.hands, w.props, events, users);
        leave_remains(w.remains, w.entities, events, {w.bodies, w.sights, w.arsenals, w.pockets},
                      content);
        drop_loot(w.random.loot, w.serials, events, w.seats, w.bodies, content);
        run_pickups(w.pickups, w.entities, events, stage, now);
        remove_entities(w, events);
        update_conditions(w.conditions, w.afflictions, events,
                          {w.health, w.fires, w.hands, w.takedowns}, content, now);
        break_casts(w.casters, events, w.conditions, content, now);
    }

    void direct() {
        run_seats(w.seats, events, content);
        run_level_scripts(w, events, caches.nav, stage);
        run_encounters(w.encounters, w.random.encounters, events,
                       {w.encounter_members, crowd, w.agents.size(), w.combat.on,
                        encounter_size(w.run, w.seats, content)},
                       caches.nav, content, now);
        track_combat(w.combat, w.seats, events, w.encounters, w.awareness, w.agents, content.match,
                     now);
        hold_narration(w.story.narrator, w.conditions, w.seats, w.combat, content, now);
        spawn_agents(w, events, caches.nav, stage);
        model_players(w.seats, events, {w.agents, w.intents, w.health, w.arsenals, w.combat.on},
                      content, now - w.run.began);
        judge_run(w.run, w.score, events, w.seats, w.encounters, stage);
        reach_checkpoint(w, events, caches.nav, stage);
        keep_score(w.score, w.roster, events, w.seats, w.agents);
    }
};

}  // namespace

void step(World& world, Events& events, Caches& caches, const Stage& stage,
          std::span<const Command> commands, const PhaseObserver& observer) {
    ++world.now;
    Phases phases{world, events, caches, stage, commands};
    const auto run = [&](std::string_view name, void (Phases::*phase)()) {
        (phases.*phase)();
        if (observer) observer(name);
    };

    run("commands", &Phases::take_commands);

    // Everyone decides before anyone moves, so low ids get no head start.
    run("senses", &Phases::sense);
    run("tactics", &Phases::assign_roles);
    run("brains", &Phases::decide);
    run("navigation", &Phases::steer);

    run("movement", &Phases::move);
    run("props", &Phases::simulate_props);

    // These only emit damage. It all lands together, so two fighters can kill each other.
    run("weapons", &Phases::attack);
    run("interaction", &Phases::interact);
    run("projectiles", &Phases::fly);
    run("fire", &Phases::blast_and_burn);
    run("damage", &Phases::resolve_damage);

    run("encounters", &Phases::direct);
}

}  // namespace sortie
