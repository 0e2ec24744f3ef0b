#pragma once

#include "shared/core/table.hpp"
#include "sim/agents/health.hpp"
#include "sim/events.hpp"
#include "sim/mode/seats.hpp"

namespace sortie {

/// Takes in the sample, and moves the multiplier against the player's score.
void update_performance(PlayerModel& model, const AdaptationRules& rules);

/// The players' models may read these.
struct PlayerModelInputs {
    const Table<Identity>& agents;
    const Table<Intent>& intents;
    const Table<Health>& health;
    const Table<Arsenal>& arsenals;
    bool in_combat = false;
};

/// Samples each player, and at intervals updates their model and raises a hint. Only intervals of
/// combat in which they did something count towards performance and neglect.
void model_players(Seats& seats, Events& events, const PlayerModelInputs& inputs,
                   const Content& content, Tick ticks_played);

/// Applies the difficulty, and each player's multiplier, to this tick's blows.
void scale_damage(Events& events, const Seats& seats, const Table<Identity>& agents,
                  const DifficultyDef& difficulty);

/// Draws each dying agent's loot. What some player needs is likelier.
void drop_loot(Random& random, std::uint32_t& serials, Events& events, const Seats& seats,
               const Table<Body>& bodies, const Content& content);

}  // namespace sortie
