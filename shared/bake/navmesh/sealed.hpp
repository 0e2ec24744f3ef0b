#pragma once

#include "shared/bake/navmesh/tile_plan.hpp"

namespace sortie {

/// Recast sees only surfaces, so it lays navmesh inside a closed box that stands on the floor.
/// This notes such islands in NavTile::sealed, so that nothing is placed on them.
void mark_sealed_islands(const TilePlan& plan, BakedLevel& level);

}  // namespace sortie
