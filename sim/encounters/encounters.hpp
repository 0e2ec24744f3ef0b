#pragma once

#include "shared/core/random.hpp"
#include "shared/nav/nav_query.hpp"
#include "sim/agents/crowd.hpp"
#include "sim/events.hpp"

namespace sortie {

struct Encounter {
    DefId<EncounterDef> def;
    Vec3 position;
    float trigger_radius = 0;
    std::vector<NavPoint> spawners;

    EncounterPhase phase = EncounterPhase::waiting;
    std::vector<std::int32_t> tickets;  ///< How many are left of each of the definition's.
    std::int32_t waves = 0;
    Tick next_wave = 0;
};
SORTIE_FIELDS(Encounter, def, position, trigger_radius, spawners, phase, tickets, waves, next_wave);

struct EncounterMember {
    EntityId encounter;
};
SORTIE_FIELDS(EncounterMember, encounter);

/// Normal, rounded, and at least one.
std::int32_t draw_wave_size(const EncounterDef& def, Random& random);
/// Binomial, and at least one tick.
Ticks draw_wave_delay(const EncounterDef& def, Random& random);

/// Starts each encounter that a player has come near, sends its waves, and marks it cleared when
/// its tickets are spent and its enemies dead.
void run_encounters(Table<Encounter>& encounters, Random& random, Events& events,
                    const Table<EncounterMember>& members, std::size_t agent_count,
                    const Crowd& crowd, const NavQuery& nav, const Content& content, Tick now);

/// The first encounter that is not yet cleared.
std::optional<Vec3> next_objective(const Table<Encounter>& encounters);

}  // namespace sortie
