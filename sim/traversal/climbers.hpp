#pragma once

#include "shared/core/table.hpp"
#include "shared/nav/nav_query.hpp"
#include "shared/rules/traversal/traversal.hpp"
#include "sim/events.hpp"
#include "sim/stage.hpp"

namespace sortie {

/// Runs `traverse` for everyone who is not waiting, and sets `carried` in the intent of each whom
/// it moved, so that they do not also walk. An NPC on the navmesh is asked only when it jumps.
void move_climbers(Table<Traversal>& traversals, Table<Body>& bodies, Table<NavPoint>& footings,
                   Table<Intent>& intents, Events& events, const Table<Identity>& agents,
                   const NavQuery& nav, const Stage& stage);

}  // namespace sortie
