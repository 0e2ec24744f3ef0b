#pragma once

#include "shared/bake/navmesh/tile_plan.hpp"

namespace sortie {

/// Runs Recast on one tile. The result may have no polygons. Throws InputError.
NavTile bake_tile(const Geometry& geometry, const TileGrid& grid, const TileJob& job);

}  // namespace sortie
