#pragma once

#include "shared/nav/nav_query.hpp"
#include "sim/agents/crowd.hpp"
#include "sim/events.hpp"
#include "sim/stage.hpp"

namespace sortie {

struct Cooldown {
    DefId<AbilityDef> ability;
    Tick ready = 0;
};
SORTIE_FIELDS(Cooldown, ability, ready);

struct Caster {
    MaybeId<AbilityDef> ability;  ///< That it is casting.
    EntityId target;
    Tick began = 0;
    Tick strikes = 0;
    Tick ends = 0;
    Vec3 charge;             ///< Its velocity while it charges, and otherwise zero.
    bool completed = false;  ///< Its last cast was not cut short.
    std::int32_t minions = 0;
    std::vector<Cooldown> cooldowns;

    Tick ready_at(DefId<AbilityDef> id) const;
    void start_cooldown(DefId<AbilityDef> id, const Content& content, Tick now);

    void begin(DefId<AbilityDef> id, EntityId self, EntityId victim, Events& events,
               const Content& content, Tick now);
    /// Starts the cooldown, however the cast ended.
    void end(bool whole, const Content& content, Tick now);
};
SORTIE_FIELDS(Caster, ability, target, began, strikes, ends, charge, completed, minions, cooldowns);

struct Minion {
    EntityId master;
};
SORTIE_FIELDS(Minion, master);

/// What casting may read.
struct CastInputs {
    const Table<Identity>& agents;
    const Table<Body>& bodies;
    const Table<Intent>& intents;
    const Crowd& crowd;
    const NavQuery& nav;
};

void count_minions(Table<Caster>& casters, const Table<Minion>& minions);

/// Before agents move: gives each charger its velocity.
void drive_charges(const Table<Caster>& casters, Table<Body>& bodies, Table<Intent>& intents);

/// After they have moved: lands the effects that are due, and ends casts and charges.
void run_casts(Table<Caster>& casters, Random& random, Events& events, const CastInputs& inputs,
               const Stage& stage, Tick now);

/// Cuts short the cast of each agent that was interrupted in this tick, or is now unable.
void break_casts(Table<Caster>& casters, const Events& events, const Table<Condition>& conditions,
                 const Content& content, Tick now);

}  // namespace sortie
