#pragma once

#include "shared/core/random.hpp"
#include "sim/interaction/hands.hpp"
#include "sim/navigation/routes.hpp"
#include "sim/senses/awareness.hpp"

namespace sortie {

/// What it does besides circling, until its next change of direction.
SORTIE_ENUM(Flourish, none, dash, block, crouch);

struct Brain {
    bool closing = true;  ///< Walking up to its target, not yet circling it.
    float circling = 0;   ///< 1 for one way round, -1 for the other.
    Flourish flourish = Flourish::none;
    Tick next_turn = 0;
    Ticks hindered = 0;  ///< How long it has tried to walk and hardly moved.
};
SORTIE_FIELDS(Brain, closing, circling, flourish, next_turn, hindered);

/// What brains may read.
struct Situation {
    const Table<Identity>& agents;
    const Table<Body>& bodies;
    const Table<Arsenal>& arsenals;
    const Table<Condition>& conditions;
    const Table<Awareness>& awareness;
    const Table<Hands>& hands;
    std::optional<Vec3> objective;  ///< Where autoplay goes when there is no one to fight.
};

/// Sets the intent of each NPC and autoplay agent, and the goal of its route: close in on the
/// target, then circle it and shoot.
void think(Table<Brain>& brains, Table<Intent>& intents, Table<Route>& routes, Random& random,
           const Situation& situation, const Content& content, Tick now);

}  // namespace sortie
