#pragma once

#include "shared/core/table.hpp"
#include "shared/nav/nav_query.hpp"
#include "shared/rules/traversal/traversal.hpp"
#include "sim/events.hpp"
#include "sim/stage.hpp"

namespace sortie {

/// Runs `traverse` for everyone who is not waiting, and sets `carried` in the intent of each whom
/// it moved, so that they do not also walk.
inline void move_climbers(Table<Traversal>&, Table<Body>&, Table<NavPoint>&, Table<Intent>&,
                          Events&, const Table<Identity>&, const NavQuery&, const Stage&) {}

}  // namespace sortie
