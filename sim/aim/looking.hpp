#pragma once

#include "shared/core/table.hpp"
#include "sim/agents/history.hpp"
#include "sim/events.hpp"
#include "sim/stage.hpp"

namespace sortie {

/// What looking may read.
struct Lookers {
    const Table<Identity>& agents;
    const Table<Body>& bodies;
    const Table<Arsenal>& arsenals;
    const Table<Swing>& swings;
    const History& history;
};

/// Settles each agent's aim, and finds what is under its crosshair among the agents as it saw
/// them. An NPC casts its ray only when it is about to attack, and only as far as matters.
void aim_agents(Table<Sights>& sights, Table<Intent>& intents, Events& events,
                const Lookers& lookers, const Stage& stage);

}  // namespace sortie
