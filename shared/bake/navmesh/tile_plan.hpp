#pragma once

#include <string>
#include <vector>

#include "shared/bake/geometry.hpp"

namespace sortie {

/// The voxels of a level, and how they are cut into square tiles.
struct TileGrid {
    static constexpr int usual_tile_cells = 64;

    NavSettings settings;
    Vec3 origin;
    int tile_cells = usual_tile_cells;

    float tile_size() const { return static_cast<float>(tile_cells) * settings.cell_size; }
    int radius_cells() const;
    /// Each tile also looks this far into its neighbours, so that their edges agree.
    int border_cells() const { return radius_cells() + 3; }
};

/// All that baking one tile needs to know.
struct TileJob {
    std::int32_t x = 0;
    std::int32_t z = 0;
    std::int32_t lowest_cell = 0;  ///< It counts up from the grid's origin.
    std::int32_t height_cells = 0;
    std::vector<std::uint32_t> triangles;
};

struct TilePlan {
    TileGrid grid;
    std::vector<TileJob> jobs;  ///< They are sorted by z, then x.
};

/// Finds the tiles that have something to walk on, and the triangles of each. Throws InputError,
/// before any voxel exists, if they are too many or too much work.
TilePlan plan_tiles(const Geometry& geometry, const BakeOptions& options,
                    std::vector<std::string>& warnings,
                    int tile_cells = TileGrid::usual_tile_cells);

}  // namespace sortie
