#pragma once

#include "shared/level/baked_level.hpp"

namespace sortie {

/// Recast sees only surfaces, so it lays navmesh inside a closed box that stands on the floor.
/// This notes such islands in NavTile::sealed, so that nothing is placed on them.
void mark_sealed_islands(const Mesh& mesh, BakedLevel& level);

}  // namespace sortie
