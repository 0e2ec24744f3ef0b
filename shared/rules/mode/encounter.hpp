#pragma once

#include "shared/content/definitions.hpp"
#include "shared/core/entity.hpp"
#include "shared/core/quantised.hpp"

namespace sortie {

struct AgentDef;

/// How many of one kind of enemy an encounter spawns in all.
struct SpawnQuota {
    /// The kind of agent to spawn.
    Ref<AgentDef> agent;
    /// How many to spawn in all.
    Whole<1, 1'000'000> count = 1;
    /// Whether the count grows with the difficulty and the number of players.
    bool scales = true;
};
SORTIE_FIELDS(SpawnQuota, agent, count, scales);

struct EncounterDef {
    /// The spawn quotas: how many of each kind of agent it spawns in all.
    std::vector<SpawnQuota> tickets;
    /// With fewer of its enemies alive than this, the next wave comes at once. It must not be more
    /// than `most_alive`.
    Whole<0, 10'000> least_alive = 1;
    /// The most of its enemies that are alive at once.
    Whole<1, 10'000> most_alive = 8;
    /// The mean number of enemies in a wave.
    Real<1, 10'000> wave_size = 4;
    /// The standard deviation of a wave's size.
    Real<0, 1000> wave_size_deviation = 1;
    /// The mean time from one wave to the next.
    Seconds<0, 3600> wave_delay = 8;
    /// The standard deviation of the time between waves.
    Seconds<0, 600> wave_delay_deviation = 1;
    /// Whether it waits for a script, which may start it at any size and many times. It then has no
    /// trigger, and clearing it is no checkpoint.
    bool scripted = false;

    std::string fault() const {
        return least_alive > most_alive ? "least_alive must not be more than most_alive" : "";
    }
};
SORTIE_FIELDS(EncounterDef, tickets, least_alive, most_alive, wave_size, wave_size_deviation,
              wave_delay, wave_delay_deviation, scripted);

/// One that lurks has sent one unaware wave, and waits for combat.
SORTIE_ENUM(EncounterPhase, waiting, lurking, running, cleared);

struct CombatChange {
    std::uint8_t seat = 0;
    bool began = false;
};
SORTIE_FIELDS(CombatChange, seat, began);

struct Wave {
    EntityId encounter;
    std::int32_t number = 0;
    std::int32_t size = 0;
};
SORTIE_FIELDS(Wave, encounter, number, size);

struct EncounterView {
    Point position;
    EncounterPhase phase = EncounterPhase::waiting;
};
SORTIE_FIELDS(EncounterView, position, phase);

}  // namespace sortie
