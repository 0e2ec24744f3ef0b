#pragma once

#include "shared/core/table.hpp"
#include "sim/agents/rewind_buffer.hpp"
#include "sim/stage.hpp"

namespace sortie {

/// What looking may read.
struct AimInputs {
    const Table<Identity>& agents;
    const Table<Body>& bodies;
    const Table<Arsenal>& arsenals;
    const Table<Swing>& swings;
    const RewindBuffer& history;
};

/// Finds what is under each NPC's crosshair. It casts its ray only when it is about to attack, and
/// only as far as matters.
void aim_npcs(Table<AimState>& aim_states, Table<Intent>& intents, const AimInputs& inputs,
              const Stage& stage);

}  // namespace sortie
