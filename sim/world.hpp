#pragma once

#include "shared/rules/traversal/traversal.hpp"
#include "sim/abilities/casting.hpp"
#include "sim/agents/history.hpp"
#include "sim/brain/brain.hpp"
#include "sim/damage/health.hpp"
#include "sim/damage/stagger.hpp"
#include "sim/encounters/combat.hpp"
#include "sim/encounters/encounters.hpp"
#include "sim/fire/burning.hpp"
#include "sim/flying/flying.hpp"
#include "sim/interaction/interaction.hpp"
#include "sim/inventory/inventory.hpp"
#include "sim/navigation/routes.hpp"
#include "sim/parts/parts.hpp"
#include "sim/patterns/patterns.hpp"
#include "sim/projectiles/pool.hpp"
#include "sim/props/props.hpp"
#include "sim/remains/remains.hpp"
#include "sim/run/run.hpp"
#include "sim/score/score.hpp"
#include "sim/seats/seats.hpp"
#include "sim/senses/awareness.hpp"
#include "sim/senses/exposure.hpp"
#include "sim/status/conditions.hpp"
#include "sim/tactics/squads.hpp"
#include "sim/tactics/tickets.hpp"

namespace sortie {

/// One stream for each mechanic, so that a draw added to one does not shift the others.
struct Streams {
    Random brains;
    Random encounters;
    Random patterns;
    Random loot;
    Random plot;
};
SORTIE_FIELDS(Streams, brains, encounters, patterns, loot, plot);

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
    Table<Sights> sights;
    Table<Guard> guards;
    Table<Swing> swings;
    Table<Takedown> takedowns;
    Table<Hands> hands;
    Table<Condition> conditions;
    Table<Afflictions> afflictions;
    Table<Strain> strains;
    Table<Shove> shoves;
    Table<Health> health;
    Table<PartsState> parts;
    Table<Arsenal> arsenals;
    Table<Pockets> pockets;
    Table<Exposure> exposures;  ///< Players.
    Table<NavPoint> footings;   ///< NPCs, who walk on the navmesh.

    // NPCs and autoplay.
    Table<Awareness> awareness;
    Table<Brain> brains;
    Table<Route> routes;
    Table<Engagement> engagements;
    Table<Caster> casters;
    Table<Order> orders;
    Table<Squad> squads;
    Table<Follower> followers;
    Table<Minion> minions;
    Table<Flyer> flyers;
    Rotas rotas;

    ProjectilePool projectiles;
    Table<PatternRun> patterns;
    Table<Point> whereabouts;  ///< What clients last heard of each homing target.

    History history;
    Table<Remains> remains;
    Table<Pickup> pickups;
    std::uint32_t serials = 0;  ///< How many weapons have been made.
    Table<Usable> usables;
    Table<Prop> props;
    Table<Fire> fires;
    Table<Scenery> scenery;
    Table<Encounter> encounters;
    Table<EncounterMember> encounter_members;
    Combat combat;
    Story story;

    SORTIE_MANY_FIELDS(World,
                       (now, random, entities, run, seats, score, roster, agents, intents, bodies,
                        agilities, traversals, sights, guards, swings, takedowns, hands, conditions,
                        afflictions, strains, shoves, health, parts, arsenals, pockets, exposures,
                        footings),
                       (awareness, brains, routes, engagements, casters, orders, squads, followers,
                        minions, flyers, rotas, projectiles, patterns, whereabouts, history,
                        remains, pickups, serials, usables, props, fires, scenery, encounters,
                        encounter_members, combat, story))
};
static_assert(lists_every_field<World>, "a field of World is missing from its list");

}  // namespace sortie
