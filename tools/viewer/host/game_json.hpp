#pragma once

#include "shared/core/json.hpp"
#include "shared/rules/mode/game_view.hpp"
#include "sim/match.hpp"

namespace sortie::viewer {

/// No more entities than this have their variables shown in a frame.
inline constexpr std::size_t most_entities_with_variables = 256;

/// Gives the players, the objectives and the variables that the view holds. A team that is wiped
/// out starts again at `restart_at`, which is zero if that is not known.
Json game_json(const GameView& game, Tick restart_at, const Content& content);

/// Gives all that any client of the match is shown.
Json game_json(const Match& match);

}  // namespace sortie::viewer
