#pragma once

#include "sim/encounters/encounters.hpp"
#include "sim/seats/seats.hpp"

namespace sortie {

struct Score {
    Outcome outcome = Outcome::running;
    std::int64_t shots = 0;   ///< Projectiles launched, by anyone.
    std::int64_t hits = 0;    ///< Those that met an agent.
    std::int64_t kills = 0;   ///< Enemies who died.
    std::int64_t deaths = 0;  ///< Players who did.
    std::int64_t ignitions = 0;
    std::int64_t waves = 0;
};
SORTIE_FIELDS(Score, outcome, shots, hits, kills, deaths, ignitions, waves);

/// A match is won when every encounter is cleared, and lost when every seat that is held is out.
void keep_score(Score& score, Events& events, const Seats& seats,
                const Table<Encounter>& encounters);

}  // namespace sortie
