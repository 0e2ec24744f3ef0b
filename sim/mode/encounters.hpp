#pragma once

#include "shared/core/random.hpp"
#include "shared/level/baked_level.hpp"
#include "shared/nav/nav_query.hpp"
#include "sim/agents/crowd.hpp"
#include "sim/events.hpp"

namespace sortie {

/// A ball that feet can be in.
struct Zone {
    Vec3 centre;
    float radius = 0;

    static Zone of(const Marker& marker) {
        return {marker.position, marker.radius > 0 ? marker.radius : 3};
    }
    bool holds(Vec3 feet) const { return distance(feet, centre) <= radius; }
};
SORTIE_FIELDS(Zone, centre, radius);

struct Encounter {
    DefId<EncounterDef> def;
    Vec3 position;
    std::vector<Zone> triggers;
    std::vector<NavPoint> spawners;

    EncounterPhase phase = EncounterPhase::waiting;
    float size = 1;  ///< Times its definition's counts. It is fixed as it starts.
    std::vector<std::int32_t> tickets;  ///< How many are left of each of the definition's.
    std::int32_t waves = 0;
    Tick next_wave = 0;

    using KeptAtCheckpoint = FieldList<&Encounter::phase>;
};
SORTIE_FIELDS(Encounter, def, position, triggers, spawners, phase, size, tickets, waves, next_wave);

struct EncounterMember {
    EntityId encounter;
};
SORTIE_FIELDS(EncounterMember, encounter);

/// Normal, rounded, and at least one.
std::int32_t draw_wave_size(const EncounterDef& def, Random& random);
/// Binomial, and at least one tick.
Ticks draw_wave_delay(const EncounterDef& def, Random& random);

/// Skips its triggers, and its wait for combat.
void run_at_once(Encounter& encounter, const Content& content, float size, Tick now);

/// Makes sense of a phase that a checkpoint kept. One that was running starts again from its first
/// wave, and one that was lurking waits for its trigger.
void start_over(Encounter& encounter, const Content& content, float size, Tick now);

/// What encounters may read.
struct EncounterInputs {
    const Table<EncounterMember>& members;
    const Crowd& crowd;
    std::size_t agent_count = 0;
    bool in_combat = false;
    float size = 1;  ///< Of one that starts now.
};

/// Starts each encounter whose trigger a player has entered, sends its waves, and marks it cleared
/// when its tickets are spent and its enemies dead.
void run_encounters(Table<Encounter>& encounters, Random& random, Events& events,
                    const EncounterInputs& inputs, const NavQuery& nav, const Content& content,
                    Tick now);

}  // namespace sortie
