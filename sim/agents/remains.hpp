#pragma once

#include "sim/agents/inventory.hpp"

namespace sortie {

/// What a dead agent has yet to let go of.
struct Remains {
    Identity who;
    DroppedBody hand;
    Aim gun;
    Angle swerve;  ///< Each tick, as the arm swings out.
    Arsenal arsenal;
    Pockets pockets;
    Ticks age = 0;
    Ticks grip = 0;  ///< How long the trigger is held.
};
SORTIE_FIELDS(Remains, who, hand, gun, swerve, arsenal, pockets, age, grip);

/// What the dying leave.
struct RemainsInputs {
    const Table<Body>& bodies;
    const Table<AimState>& sights;
    const Table<Arsenal>& arsenals;
    const Table<Pockets>& pockets;
};

/// For this tick's deaths. A killing headshot knocks the helmet off at once.
void leave_remains(Table<Remains>& remains, Entities& entities, Events& events,
                   const RemainsInputs& inputs, const Content& content);

/// Fires the gripped guns, and drops each thing when its time comes.
void run_remains(Table<Remains>& remains, Events& events, const Stage& stage);

}  // namespace sortie
