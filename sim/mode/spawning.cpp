#include "sim/mode/spawning.hpp"

#include "sim/agents/locomotion.hpp"
#include "sim/mode/handover.hpp"
#include "sim/mode/loadouts.hpp"
#include "sim/mode/perks.hpp"

namespace sortie {
namespace {

void add_brain(World& world, EntityId id, const Stage& stage) {
    const AgentDef& def = stage.content.agent[world.agents.at(id).def];
    // Agents made together look around on different ticks.
    Awareness& mind = world.awareness.insert(
        id, {.last_look = world.now, .next_look = world.now + 1 + id.slot() % 6});
    if (def.senses.alert) mind.profile = MaybeId<AlertDef>::of(*def.senses.alert);
    const Tree& tree = *def.brain.compiled.value;
    const Brain brain{std::vector<NodeMemory>(tree.nodes.size()), tree.board,
                      world.bodies.at(id).position};
    join_patrol(world.brains.insert(id, brain), stage.map.patrols);
    world.routes.insert(id, {});
    world.engagements.insert(id, {});
    if (def.brain.squad) world.squads.insert(id, {});
    if (def.brain.follows) world.followers.insert(id, {});
}

void remove_brain(World& world, EntityId id) {
    const auto erase_from = [&](auto&... tables) { (tables.erase(id), ...); };
    erase_from(world.awareness, world.brains, world.routes, world.engagements, world.orders,
               world.squads, world.followers);
}

/// Gives a player whom some enemy is after, or else any player.
EntityId hunted_player(const World& world) {
    for (const auto& [id, mind] : world.awareness) {
        const Identity* target = world.agents.find(mind.target);
        if (target && target->team == Team::players && world.agents.at(id).team == Team::enemies)
            return mind.target;
    }
    for (const Seat& seat : world.seats.list) {
        if (seat.agent) return seat.agent;
    }
    return {};
}

Identity identity_for(EntityId id, const SpawnRequest& request, const World& world,
                      const Content& content) {
    Identity agent{id, request.def, request.team, request.seat};
    if (const Identity* master = world.agents.find(request.master)) {
        agent.record = master->record;
        agent.faction = master->faction;
        return agent;
    }
    agent.faction =
        request.faction ? request.faction : content.agent[request.def].own_faction.value;
    if (request.seat != no_seat) {
        const MaybeId<LoadoutDef> loadout = world.seats.list.at(request.seat).loadout;
        if (loadout && content.loadout[*loadout].faction)
            agent.faction = content.loadout[*loadout].own_faction.value;
    } else if (agent.faction) {
        const bool friendly = content.match.are_allied(agent, Faction::of(Team::players));
        agent.team = friendly ? Team::players : Team::enemies;
    }
    return agent;
}

}  // namespace

EntityId spawn_agent(World& world, const SpawnRequest& request, const NavQuery& nav,
                     const Stage& stage) {
    const Content& content = stage.content;
    const bool seated = request.seat != no_seat;
    if (!seated && std::cmp_greater_equal(world.agents.size(), content.match.max_agents.value)) {
        return {};
    }
    const EntityId id = world.entities.create();
    if (!id) return {};
    world.agents.insert(id, identity_for(id, request, world, content));
    world.intents.insert(id, {});
    const HealthDef& health = content.agent[request.def].health;
    world.health.insert(id, {.points = health.points, .shield = health.shield.points});
    world.traversals.insert(id, {});
    world.agilities.insert(id, {});
    world.sights.insert(id, {});
    world.guards.insert(id, {});
    world.swings.insert(id, {});
    world.conditions.insert(id, {});
    world.casters.insert(id, {});
    const MaybeId<LoadoutDef> loadout =
        seated ? world.seats.list.at(request.seat).loadout : MaybeId<LoadoutDef>{};
    equip(world.arsenals.insert(id, {}), world.pockets.insert(id, {}), world.serials,
          world.random.loot, content.agent[request.def], weapons_for(loadout, request.def, content),
          content);
    Body& body = world.bodies.insert(id, {.position = request.position});
    if (seated) {
        Seat& seat = world.seats.list[request.seat];
        seat.agent = id;
        world.agents.at(id).record = world.roster.key_of(seat.record);
        take_up_seat(world, seat, content);
        restore_perks(world, id, content);
        world.exposures.insert(id, {});
        return id;
    }
    const AgentDef& def = content.agent[request.def];
    if (def.flying) {
        // A navmesh leaves room for its centre to be a metre up.
        body.position.y += 1 - def.body.height / 2;
        world.flyers.insert(id, {});
    } else {
        body.position = room_for(def.body, body.position, nav, stage.collision);
        land_on_navmesh(body, world.footings.insert(id, {}), nav.for_body(def.body.nav_size()));
    }
    add_brain(world, id, stage);
    if (request.master)
        world.minions.insert(id,
                             {request.master, request.life > 0 ? world.now + request.life : never});
    const EncounterMember* master = world.encounter_members.find(request.master);
    if (const EntityId encounter = master ? master->encounter : request.encounter)
        world.encounter_members.insert(id, {encounter});
    return id;
}

void spawn_agents(World& world, Events& events, const NavQuery& nav, const Stage& stage) {
    if (events.spawn_request.empty()) return;
    const EntityId hunted = world.combat.on ? hunted_player(world) : EntityId{};
    for (const SpawnRequest& request : events.spawn_request) {
        // With its master gone it would belong to no encounter, and so could outlast one.
        if (request.master && !world.agents.contains(request.master)) continue;
        const EntityId id = spawn_agent(world, request, nav, stage);
        if (!id) continue;
        events.spawn.push_back(world.agents.at(id));
        // Whoever comes during a fight knows of it.
        const Identity& agent = world.agents.at(id);
        if (hunted && agent.team == Team::enemies &&
            stage.content.match.are_hostile(agent, world.agents.at(hunted)))
            world.awareness.at(id).turn_to(hunted, world.bodies.at(hunted).position, world.now);
    }
}

void relocate(World& world, EntityId agent, Vec3 position, const NavQuery& nav,
              const Stage& stage) {
    Body& body = world.bodies.at(agent);
    body = {.position = position};
    if (!world.teleports.contains(agent)) world.teleports.insert(agent, {});
    ++world.teleports.at(agent).count;
    world.traversals.at(agent) = {};
    if (Route* route = world.routes.find(agent)) *route = {};
    if (Ride* ride = world.rides.find(agent)) *ride = {ride->clock};
    const BodyDef& def = stage.content.agent[world.agents.at(agent).def].body;
    // On a mover there is no navmesh, and the nearest may be far below.
    if (stage.collision.mover_under(position + up(0.5F), 1) != no_fixture) {
        if (NavPoint* nav_point = world.footings.find(agent)) *nav_point = {};
    } else if (NavPoint* nav_point = world.footings.find(agent)) {
        const Vec3 roomy = room_for(def, position, nav, stage.collision);
        *nav_point = nav.for_body(def.nav_size()).nearest(roomy).value_or(NavPoint{0, position});
        body = {.position = nav_point->position, .grounded = nav_point->polygon != 0};
    }
}

void assign_brains(World& world, const Stage& stage) {
    for (const Seat& seat : world.seats.list) {
        const bool wanted = seat.control == Control::autoplay;
        if (!seat.agent || wanted == world.brains.contains(seat.agent)) continue;
        // Whoever takes over does not finish the other's cast.
        Caster& caster = world.casters.at(seat.agent);
        caster.end(false, stage.content, caster.clock);
        if (wanted) {
            add_brain(world, seat.agent, stage);
        } else {
            remove_brain(world, seat.agent);
        }
    }
}

}  // namespace sortie
