#pragma once

#include "loaders/game/open_game.hpp"

namespace sortie {

/// Warns of each kind of agent whose body, or whose lack of a leap, keeps it from its fight.
void warn_of_barred_agents(const GameSource& source, const std::string& name, const Level& level,
                           const Content& content);

}  // namespace sortie
