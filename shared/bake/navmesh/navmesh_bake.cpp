#include "shared/bake/navmesh/navmesh_bake.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>

#include "shared/bake/navmesh/sealed.hpp"
#include "shared/bake/navmesh/tile_bake.hpp"
#include "shared/core/error.hpp"
#include "shared/core/hash.hpp"
#include "shared/core/thread_pool.hpp"
#include "shared/level/level_check.hpp"

namespace sortie {
namespace {

/// Raise this with any change to what a bake gives, so that caches are not believed.
constexpr std::uint32_t bake_version = 5;

/// A tile has more polygons than Detour can number in a level of so many tiles.
struct CrowdedTileError : InputError {
    CrowdedTileError(const TilePlan& plan, const NavTile& tile)
        : InputError{
              "the ground around x = {:.0f}, z = {:.0f} needs {} navmesh polygons in one tile, and "
              "the limit is {} in a level of {} tiles; simplify it there, or bake fewer tiles with "
              "--bounds",
              tile.bounds.centre().x,
              tile.bounds.centre().z,
              tile.polygon_count(),
              most_polygons_in_a_tile(plan.jobs.size()),
              plan.jobs.size()} {}
};

/// Each tile depends on nothing but its job and has its own slot, so threads cannot change the
/// result. Those with the most triangles go first, so that one over a limit is found early.
std::vector<NavTile> bake_tiles(const Geometry& geometry, const TilePlan& plan,
                                const BakeOptions& options) {
    const std::size_t total = plan.jobs.size();
    std::vector<std::size_t> order(total);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) {
        return std::pair{-std::ssize(plan.jobs[i].triangles), i};
    });
    std::vector<NavTile> tiles(total);
    std::mutex reporting;
    std::size_t done = 0;
    ThreadPool{options.threads}.run(total, [&](std::size_t turn) {
        NavTile& tile = tiles[order[turn]];
        tile = bake_tile(geometry, plan.grid, plan.jobs[order[turn]]);
        if (tile.polygon_count() > most_polygons_in_a_tile(total))
            throw CrowdedTileError{plan, tile};
        const std::scoped_lock lock{reporting};
        if (options.progress) options.progress(++done, total);
    });
    std::erase_if(tiles, [](const NavTile& tile) { return tile.polygon_count() == 0; });
    return tiles;
}

BakedLevel bake_plan(const Geometry& geometry, const TilePlan& plan, const BakeOptions& options) {
    BakedLevel level{.collision = geometry.mesh,
                     .settings = options.nav,
                     .tile_origin = plan.grid.origin,
                     .tile_size = plan.grid.tile_size(),
                     .tiles = bake_tiles(geometry, plan, options)};
    if (level.tiles.empty()) return level;
    check_level(level);
    mark_sealed_islands(plan, level);
    return level;
}

/// A wide, plain level with one intricate spot fits in fewer, wider tiles.
BakedLevel bake_afresh(const Geometry& geometry, const TilePlan& plan, const BakeOptions& options) {
    try {
        return bake_plan(geometry, plan, options);
    } catch (const CrowdedTileError&) {
        std::vector<std::string> repeated_warnings;
        const int wider = 2 * plan.grid.tile_cells;
        return bake_plan(geometry, plan_tiles(geometry, options, repeated_warnings, wider),
                         options);
    }
}

std::uint64_t cache_key(const Geometry& geometry, const NavSettings& settings) {
    Hasher hasher;
    hasher.add(bake_version);
    hasher.add(settings);
    hasher.add(geometry.mesh.vertices);
    hasher.add(geometry.mesh.triangles);
    hasher.add(geometry.roles);
    hasher.add(geometry.barriers);
    hasher.add(geometry.keep_outs);
    return hasher.finish();
}

std::optional<BakedLevel> recall(const BakeCache& cache, std::uint64_t key, const Mesh& mesh) {
    const std::optional<Bytes> stored = cache.load(key);
    if (!stored) return std::nullopt;
    try {
        BakedLevel level = decode_level(*stored);
        const Mesh& known = level.collision;
        if (known.vertices == mesh.vertices && known.triangles == mesh.triangles) return level;
        return std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;  // A damaged entry is simply baked again.
    }
}

}  // namespace

BakedLevel bake_navmesh(const Geometry& geometry, const BakeOptions& options,
                        std::vector<std::string>& warnings) {
    const TilePlan plan = plan_tiles(geometry, options, warnings);
    if (!options.cache) return bake_afresh(geometry, plan, options);

    const std::uint64_t key = cache_key(geometry, options.nav);
    if (auto level = recall(*options.cache, key, geometry.mesh)) return *std::move(level);
    BakedLevel level = bake_afresh(geometry, plan, options);
    if (!level.tiles.empty()) options.cache->store(key, encode_level(level));
    return level;
}

}  // namespace sortie
