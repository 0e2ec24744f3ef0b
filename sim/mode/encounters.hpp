#pragma once

#include "shared/core/random.hpp"
#include "shared/level/volumes.hpp"
#include "shared/nav/nav_query.hpp"
#include "sim/agents/crowd.hpp"
#include "sim/events.hpp"

namespace sortie {

struct Encounter {
    DefId<EncounterDef> def;
    Vec3 position;
    std::vector<Zone> triggers;
    std::vector<NavPoint> spawners;

    EncounterPhase phase = EncounterPhase::waiting;
    float size = 1;  ///< This multiplies the definition's counts, and is fixed at the start.
    std::vector<std::int32_t> tickets;  ///< This much is left of each spawn quota.
    std::int32_t waves = 0;
    Tick next_wave = 0;

    using KeptAtCheckpoint = FieldList<&Encounter::phase>;
};
SORTIE_FIELDS(Encounter, def, position, triggers, spawners, phase, size, tickets, waves, next_wave);

struct EncounterMember {
    EntityId encounter;
};
SORTIE_FIELDS(EncounterMember, encounter);

/// Draws from a normal distribution, and rounds to at least one enemy.
std::int32_t draw_wave_size(const EncounterDef& def, Random& random);
/// Draws from a binomial distribution, and gives at least one tick.
Ticks draw_wave_delay(const EncounterDef& def, Random& random);

/// Starts the encounter without waiting for a trigger or for combat.
void run_at_once(Encounter& encounter, const Content& content, float size, Tick now);

/// Fills its spawn quotas anew and runs it, whatever its phase. Those who are alive stay in it.
void run_again(Encounter& encounter, const Content& content, float size, Tick now);

/// Makes sense of a phase that a checkpoint kept. One that was running starts again from its first
/// wave, and one that was lurking waits for its trigger.
void start_over(Encounter& encounter, const Content& content, float size, Tick now);

/// Encounters may read these.
struct EncounterInputs {
    const Table<EncounterMember>& members;
    const Crowd& crowd;
    const Table<Identity>& agents;
    bool in_combat = false;
    float size = 1;  ///< An encounter that starts now has this size.
};

/// Starts each encounter whose trigger a player has entered, sends its waves, and marks it cleared
/// when its spawn quotas are spent and its enemies dead.
void run_encounters(Table<Encounter>& encounters, Random& random, Events& events,
                    const EncounterInputs& inputs, const NavQuery& nav, const Content& content,
                    Tick now);

}  // namespace sortie
