#pragma once

// What is no fault in a pack, but is seldom what its maker meant. Each goes to the source's `warn`.

#include "loaders/game/open_game.hpp"

namespace sortie {

void warn_of_idle_markers(const GameSource& source, const std::string& name, const Level& level);

// These are for content with no faults.
void warn_of_unread_files(const GameSource& source, const Content& content);
/// Tries each tree that no agent uses, in the files that agents do use, as if it were an agent's
/// own.
void warn_of_unused_trees(const GameSource& source, const Pack& pack, const Content& content);
void warn_of_no_end(const GameSource& source, const Content& content);

}  // namespace sortie
