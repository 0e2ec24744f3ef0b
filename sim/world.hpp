#pragma once

#include "shared/rules/traversal/traversal.hpp"
#include "sim/agents/history.hpp"
#include "sim/brain/brain.hpp"
#include "sim/damage/health.hpp"
#include "sim/encounters/encounters.hpp"
#include "sim/fire/burning.hpp"
#include "sim/navigation/routes.hpp"
#include "sim/parts/parts.hpp"
#include "sim/patterns/patterns.hpp"
#include "sim/projectiles/pool.hpp"
#include "sim/props/props.hpp"
#include "sim/score/score.hpp"
#include "sim/seats/seats.hpp"
#include "sim/senses/awareness.hpp"

namespace sortie {

/// One stream for each mechanic, so that a draw added to one does not shift the others.
struct Streams {
    Random brains;
    Random encounters;
    Random patterns;
};
SORTIE_FIELDS(Streams, brains, encounters, patterns);

/// Everything that can affect a later tick, as plain data.
struct World {
    Tick now = 0;  ///< The last tick stepped.
    Streams random;
    Entities entities;
    Seats seats;
    Score score;

    Table<Identity> agents;
    Table<Intent> intents;
    Table<Body> bodies;
    Table<Traversal> traversals;
    Table<Health> health;
    Table<PartsState> parts;
    Table<Arsenal> arsenals;
    Table<NavPoint> footings;  ///< NPCs, who walk on the navmesh.

    // NPCs and autoplay.
    Table<Awareness> awareness;
    Table<Brain> brains;
    Table<Route> routes;
    PathQueue path_queue;

    ProjectilePool projectiles;
    Table<PatternRun> patterns;
    History history;
    Table<Prop> props;
    Table<Fire> fires;
    Table<Scenery> scenery;
    Table<Encounter> encounters;
    Table<EncounterMember> encounter_members;
};
SORTIE_FIELDS(World, now, random, entities, seats, score, agents, intents, bodies, traversals,
              health, parts, arsenals, footings, awareness, brains, routes, path_queue, projectiles,
              patterns, history, props, fires, scenery, encounters, encounter_members);

}  // namespace sortie
