#pragma once

#include "shared/level/ladders.hpp"
#include "shared/rules/movement/movement.hpp"

namespace sortie {

struct ClimbDef {
    bool unused = false;
};
SORTIE_FIELDS(ClimbDef, unused);

SORTIE_ENUM(TraversalKind, none, obstacle, ladder);

/// Fixed in size, since a client is sent its own.
struct Traversal {
    TraversalKind kind = TraversalKind::none;
};
SORTIE_FIELDS(Traversal, kind);

/// Starts, continues or ends a climb. True if that took the place of this tick's walking.
inline bool traverse(Body&, Traversal&, const Intent&, const BodyDef&, const ClimbDef&,
                     const Terrain&, const MatchRules&) {
    return false;
}

}  // namespace sortie
