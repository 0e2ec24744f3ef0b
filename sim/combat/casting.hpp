#pragma once

// The part of an ability that only the server does. shared/rules/ability_step.hpp has the rest.

#include "shared/nav/nav_query.hpp"
#include "shared/rules/combat/caster.hpp"
#include "sim/agents/crowd.hpp"
#include "sim/events.hpp"
#include "sim/stage.hpp"

namespace sortie {

struct Minion {
    EntityId master;
    Tick expires = never;
};
SORTIE_FIELDS(Minion, master, expires);

/// What casting may read.
struct CastInputs {
    const Table<Body>& bodies;
    const Table<Intent>& intents;
    const Table<Caster>& casters;
    const Crowd& crowd;
    const NavQuery& nav;
};

/// Counts each master's minions, and removes those whose time is up.
void tend_minions(Table<Caster>& casters, const Table<Minion>& minions,
                  const Table<Identity>& agents, Events& events, Tick now);

/// Tells whether the strike reached anyone.
bool land_strike(const StrikeDef& strike, const HitEffects& effects, const Identity& user,
                 Events& events, const CastInputs& inputs, const Stage& stage);

/// Lands the strikes, summons, blasts and areas of the abilities that took effect in this tick.
void land_casts(Random& random, Events& events, const CastInputs& inputs, const Stage& stage);

struct World;

/// Cuts short the cast of each agent that was interrupted in this tick, or is now unable.
void break_casts(World& world, const Events& events, const Content& content);

}  // namespace sortie
