#pragma once

#include "loaders/game/open_game.hpp"

namespace sortie {

/// Times are rounded to whole ticks. This warns of each thing that repeats, such as a weapon's
/// shot, whose rate that changes by over a tenth. The content must have no faults.
void warn_of_rounded_rates(const GameSource& source, const Content& content);

}  // namespace sortie
