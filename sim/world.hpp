#pragma once

#include "shared/rules/agents/climbing/traversal.hpp"
#include "shared/rules/agents/riding.hpp"
#include "shared/rules/combat/weapons/handling.hpp"
#include "sim/agents/awareness.hpp"
#include "sim/agents/health.hpp"
#include "sim/agents/inventory.hpp"
#include "sim/agents/parts.hpp"
#include "sim/agents/remains.hpp"
#include "sim/agents/rewind_buffer.hpp"
#include "sim/agents/teleports.hpp"
#include "sim/ai/brains/brain.hpp"
#include "sim/ai/navigation/flying.hpp"
#include "sim/ai/navigation/routes.hpp"
#include "sim/ai/senses/exposure.hpp"
#include "sim/ai/tactics/squads.hpp"
#include "sim/ai/tactics/tickets.hpp"
#include "sim/combat/areas.hpp"
#include "sim/combat/burning.hpp"
#include "sim/combat/casting.hpp"
#include "sim/combat/conditions.hpp"
#include "sim/combat/patterns/patterns.hpp"
#include "sim/combat/projectiles/pool.hpp"
#include "sim/combat/stagger.hpp"
#include "sim/mode/combat_state.hpp"
#include "sim/mode/encounters.hpp"
#include "sim/mode/foothold.hpp"
#include "sim/mode/run.hpp"
#include "sim/mode/score.hpp"
#include "sim/mode/script_state.hpp"
#include "sim/mode/seats.hpp"
#include "sim/scene/fixtures.hpp"
#include "sim/scene/interaction.hpp"
#include "sim/scene/props/props.hpp"

namespace sortie {

/// One stream for each mechanic, so that a draw added to one does not shift the others.
struct Streams {
    Random brains;
    Random encounters;
    Random patterns;
    Random loot;
    Random plot;
    Random scripts;
};
SORTIE_FIELDS(Streams, brains, encounters, patterns, loot, plot, scripts);

/// Everything that can affect a later tick, as plain data.
struct World {
    Tick now = 0;  ///< The last tick stepped.
    Streams random;
    Entities entities;
    Run run;
    Seats seats;
    Score score;
    Roster roster;

    Table<Identity> agents;
    Table<Intent> intents;
    Table<Body> bodies;
    Table<Agility> agilities;
    Table<Traversal> traversals;
    Table<AimState> sights;
    Table<Guard> guards;
    Table<Swing> swings;
    Table<Takedown> takedowns;
    Table<Hands> hands;
    Table<Condition> conditions;
    Table<TimedStatuses> afflictions;
    Table<PoiseDamage> strains;
    Table<PendingKnockback> shoves;
    Table<Health> health;
    Table<PartsState> parts;
    Table<Arsenal> arsenals;
    Table<Pockets> pockets;
    Table<Caster> casters;
    Table<Handling> handling;  ///< Only an agent whose weapon has kicked, or grown hot, has a row.
    Table<Ride> rides;  ///< Only a level with movers or pads has these, for those off the navmesh.
    Table<RiderLag> rider_lags;
    Table<Teleports> teleports;  ///< Only an agent that has been teleported has a row.
    Table<Exposure> exposures;   ///< Only players have these.
    Table<NavPoint> footings;    ///< Each NPC that walks has its navmesh location here.

    // Only NPCs and agents under autoplay have these.
    Table<Awareness> awareness;
    Table<Brain> brains;
    Table<Route> routes;
    Table<Engagement> engagements;
    Table<Order> orders;
    Table<Squad> squads;
    Table<Follower> followers;
    Table<Minion> minions;
    Table<Flyer> flyers;
    RoundRobinBudgets rotas;

    ProjectilePool projectiles;
    Table<PatternRun> patterns;
    Table<Point> whereabouts;  ///< Clients were last told these positions of homing targets.

    RewindBuffer history;
    Table<Remains> remains;
    Table<Pickup> pickups;
    std::uint32_t serials = 0;  ///< This counts the weapons that have been made.
    Table<Usable> usables;
    Table<Prop> props;
    Table<Fire> fires;
    Table<Area> areas;
    Table<Mover> movers;
    Table<Wall> walls;
    Table<Scenery> scenery;
    Table<Encounter> encounters;
    Table<EncounterMember> encounter_members;
    CombatState combat;
    LevelProgress story;
    Table<Foothold> footholds;
    EscapeSearch escape_search;
    GameScriptState scripts;
    Table<Variables> variables;  ///< Only an entity whose variables were ever set has a row.

    /// The rest is built anew for each level and each restart. See mode/persistence.hpp.
    using OutlastsLevel = FieldList<&World::now, &World::random, &World::entities, &World::run,
                                    &World::seats, &World::score, &World::roster,
                                    &World::projectiles, &World::serials, &World::scripts>;
};
SORTIE_FIELDS(World, now, random, entities, run, seats, score, roster, agents, intents, bodies,
              agilities, traversals, sights, guards, swings, takedowns, hands, conditions,
              afflictions, strains, shoves, health, parts, arsenals, pockets, exposures, footings,
              awareness, brains, routes, engagements, casters, orders, squads, followers, minions,
              flyers, rotas, projectiles, patterns, whereabouts, history, remains, pickups, serials,
              usables, props, fires, scenery, encounters, encounter_members, combat, story,
              footholds, escape_search, scripts, variables, handling, areas, rides, rider_lags,
              movers, walls, teleports);

/// Gives `descriptor_of<World>`, which is slow to compile, and so is named in one file only.
const Descriptor& world_descriptor();

inline StatusSet statuses_of(EntityId agent, const World& world, const Content& content) {
    return StatusTables{world.conditions, world.afflictions, content}.of(agent);
}

inline AbilityUser ability_user(EntityId agent, const World& world, const Content& content) {
    return {content.agent[world.agents.at(agent).def],
            world.bodies.at(agent),
            world.agilities.at(agent),
            world.guards.at(agent),
            world.arsenals.at(agent),
            world.casters.at(agent),
            statuses_of(agent, world, content),
            content};
}

/// Erases this tick's removals from every table, and frees their ids.
void remove_entities(World& world, Events& events);

}  // namespace sortie
