#pragma once

#include "sim/mode/seats.hpp"

namespace sortie {

struct Score {
    Outcome outcome = Outcome::running;
    std::int64_t shots = 0;   ///< This counts the projectiles that anyone launched.
    std::int64_t hits = 0;    ///< This counts the projectiles that met an agent.
    std::int64_t kills = 0;   ///< This counts the enemies who died.
    std::int64_t deaths = 0;  ///< This counts the players who died.
    std::int64_t ignitions = 0;
    std::int64_t waves = 0;
    std::int64_t checkpoints = 0;
    std::int64_t restarts = 0;
    Tick ticks = 0;                  ///< These run from the start until the outcome.
    std::int64_t script_errors = 0;  ///< This counts the handlers that were abandoned.
    Faction winner;                  ///< This is zero unless a script has named one.
};
SORTIE_FIELDS(Score, outcome, shots, hits, kills, deaths, ignitions, waves, checkpoints, restarts,
              ticks, script_errors, winner);

/// Counts this tick's events for the match and for each player, until the match is decided.
void keep_score(Score& score, Roster& roster, const Events& events, const Seats& seats,
                const Table<Identity>& agents, const MatchRules& rules);

}  // namespace sortie
