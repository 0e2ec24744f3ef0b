#pragma once

#include "shared/core/json.hpp"
#include "sim/match.hpp"
#include "tools/viewer/host/fates.hpp"

namespace sortie::viewer {

/// No more entities than this have their variables shown in a frame.
inline constexpr std::size_t most_entities_with_variables = 256;

/// Gives the players, the objectives and the variables that the view holds.
Json game_json(const GameView& game, const Fates& fates, const Content& content);

/// Gives all that any client of the match is shown.
Json game_json(const Match& match);

}  // namespace sortie::viewer
