#pragma once

#include "sim/ai/brains/thinker.hpp"

namespace sortie {

/// Ticks the agent's tree exactly once. One that has ended starts again in the next tick.
void tick_tree(Thinker& thinker);

void halt_tree(Thinker& thinker);

}  // namespace sortie
