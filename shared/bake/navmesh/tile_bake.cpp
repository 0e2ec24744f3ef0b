#include "shared/bake/navmesh/tile_bake.hpp"

#include <algorithm>
#include <bit>
#include <memory>
#include <new>
#include <utility>

#include <Recast.h>

#include "shared/bake/navmesh/barred.hpp"
#include "shared/core/error.hpp"
#include "shared/level/level_check.hpp"

namespace sortie {
namespace {

// The values of Recast's own demo, with which most people's levels have been tried.
constexpr int least_region_cells = 8 * 8;
constexpr int merged_region_cells = 20 * 20;
constexpr float edge_error_cells = 1.3F;
constexpr float longest_edge = 12;
constexpr float detail_spacing_cells = 6;

template <class T>
auto owned(T* object, void (*release)(T*)) {
    if (!object) throw std::bad_alloc{};
    return std::unique_ptr<T, void (*)(T*)>{object, release};
}

/// Recast reports some failures only to its log, and carries on.
class ErrorLog : public rcContext {
public:
    std::string take() { return std::exchange(first_, {}); }

private:
    void doLog(rcLogCategory category, const char* message, int /*length*/) override {
        if (category == RC_LOG_ERROR && first_.empty()) first_ = message;
    }

    std::string first_;
};

/// Works in coordinates from the tile's own corner, so that a level far from the origin bakes as
/// precisely as one near it.
class TileBaker {
public:
    TileBaker(const TileGrid& grid, const TileJob& job)
        : grid_(grid),
          job_(job),
          cell_size_(grid.settings.cell_size),
          cell_height_(grid.settings.cell_height),
          agent_height_cells_(
              static_cast<int>(std::ceil(grid.settings.agent_height / cell_height_))),
          climb_cells_(static_cast<int>(std::floor(grid.settings.agent_climb / cell_height_))),
          corner_{grid.origin.x + static_cast<double>(job.x) * grid.tile_size(),
                  grid.origin.y + static_cast<double>(job.lowest_cell) * cell_height_,
                  grid.origin.z + static_cast<double>(job.z) * grid.tile_size()} {}

    NavTile bake(const Geometry& geometry) {
        const auto open = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        find_open_space(geometry, *open);
        mark_barriers(geometry.barriers, *open);
        clear_keep_outs(geometry.keep_outs, *open);
        const auto polygons = owned(rcAllocPolyMesh(), rcFreePolyMesh);
        if (!trace_polygons(*open, *polygons)) return {};

        const auto detail = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
        require(rcBuildPolyMeshDetail(&log_, *polygons, *open, detail_spacing_cells * cell_size_,
                                      cell_height_, *detail));
        return pack(*polygons, *detail);
    }

private:
    std::array<float, 3> to_local(Vec3 point) const {
        return {static_cast<float>(point.x - corner_[0]), static_cast<float>(point.y - corner_[1]),
                static_cast<float>(point.z - corner_[2])};
    }

    Vec3 to_world(Vec3 point) const {
        return {static_cast<float>(point.x + corner_[0]), static_cast<float>(point.y + corner_[1]),
                static_cast<float>(point.z + corner_[2])};
    }

    [[noreturn]] void refuse(std::string_view cause) const {
        const Vec3 middle = to_world({grid_.tile_size() / 2, 0, grid_.tile_size() / 2});
        throw InputError{
            "cannot bake the ground around x = {:.0f}, z = {:.0f} ({}); simplify it, or leave it "
            "out with --bounds",
            middle.x, middle.z, cause};
    }

    void require(bool done) {
        if (!done) refuse(log_.take());
    }

    /// A low collision-only part would be taken for a kerb and stepped onto, so it keeps an area of
    /// its own until the filters have run.
    void rasterise(const Geometry& geometry, rcHeightfield& solid) {
        const SlopeTest gentle{grid_.settings};
        std::vector<GentleFace> gentle_faces;
        for (const std::uint32_t triangle : job_.triangles) {
            const auto corners = geometry.mesh.corners(triangle);
            const std::array local{to_local(corners[0]), to_local(corners[1]),
                                   to_local(corners[2])};
            unsigned char area = RC_NULL_AREA;
            if (gentle(area_vector(corners))) {
                const bool barred = geometry.roles[triangle] != Role::solid;
                area = barred ? barred_area : ground_area;
                gentle_faces.push_back({std::bit_cast<std::array<Vec3, 3>>(local), barred});
            }
            require(rcRasterizeTriangle(&log_, local[0].data(), local[1].data(), local[2].data(),
                                        area, solid, climb_cells_));
        }
        unbar_floors(gentle_faces, climb_cells_, solid);
    }

    void find_open_space(const Geometry& geometry, rcCompactHeightfield& open) {
        const int cells = grid_.tile_cells + 2 * grid_.border_cells();
        const float border = static_cast<float>(grid_.border_cells()) * cell_size_;
        const float far = grid_.tile_size() + border;
        const std::array min{-border, 0.0F, -border};
        const std::array max{far, static_cast<float>(job_.height_cells) * cell_height_, far};
        const auto solid = owned(rcAllocHeightfield(), rcFreeHeightField);
        require(rcCreateHeightfield(&log_, *solid, cells, cells, min.data(), max.data(), cell_size_,
                                    cell_height_));

        rasterise(geometry, *solid);
        rcFilterLowHangingWalkableObstacles(&log_, climb_cells_, *solid);
        rcFilterLedgeSpans(&log_, agent_height_cells_, climb_cells_, *solid);
        rcFilterWalkableLowHeightSpans(&log_, agent_height_cells_, *solid);

        require(rcBuildCompactHeightfield(&log_, agent_height_cells_, climb_cells_, *solid, open));
        if (!log_.take().empty()) refuse("more than 62 floors lie one above another");
        std::replace(open.areas, open.areas + open.spanCount, barred_area, RC_NULL_AREA);
        if (open.spanCount > 0) require(rcErodeWalkableArea(&log_, grid_.radius_cells(), open));
    }

    /// Gives false, having marked nothing, if the volume is nowhere near the tile.
    bool mark(const Volume& volume, float lowest, float highest, unsigned char area,
              rcCompactHeightfield& open) {
        const float margin = grid_.settings.agent_radius;
        const Box tile{to_world(std::bit_cast<Vec3>(open.bmin)),
                       to_world(std::bit_cast<Vec3>(open.bmax))};
        if (!volume.bounds().grown(2 * margin + grid_.settings.agent_height).overlaps(tile))
            return false;
        std::array<std::array<float, 3>, 4> corners{};
        std::ranges::transform(volume.footprint(margin), corners.begin(),
                               [&](Vec3 corner) { return to_local(corner); });
        const auto floats = std::bit_cast<std::array<float, 12>>(corners);
        rcMarkConvexPolyArea(&log_, floats.data(), 4, to_local(up(lowest))[1],
                             to_local(up(highest))[1], area, open);
        return true;
    }

    /// An area for each set of barriers gives it polygons of its own, which a match can then close.
    void mark_barriers(std::span<const Volume> barriers, rcCompactHeightfield& open) {
        constexpr unsigned char marked = RC_WALKABLE_AREA;
        constexpr unsigned char first_area = barred_area + 1;
        if (barriers.empty()) return;
        const std::span areas{open.areas, static_cast<std::size_t>(open.spanCount)};
        Bytes before = to_bytes(areas);
        unsigned used = 0;
        for (const Volume& box : barriers) {
            if (!mark(box, box.lowest_floor(), box.highest_floor(), marked, open)) continue;
            std::array<unsigned char, marked> successors{};
            for (std::size_t span = 0; span < areas.size(); ++span) {
                if (areas[span] != marked) continue;
                // Only neighbours need to differ, so the numbers go round.
                unsigned char& successor = successors.at(before[span]);
                if (successor == 0) successor = first_area + used++ % (marked - first_area);
                areas[span] = before[span] = successor;
            }
        }
    }

    void clear_keep_outs(std::span<const Volume> keep_outs, rcCompactHeightfield& open) {
        for (const Volume& box : keep_outs)
            mark(box, box.foot.y - grid_.settings.agent_height,
                 box.foot.y + box.size.y + cell_height_, RC_NULL_AREA, open);
    }

    /// Returns false if the tile has no polygons.
    bool trace_polygons(rcCompactHeightfield& open, rcPolyMesh& polygons) {
        if (open.spanCount == 0) return false;
        const int border = grid_.border_cells();
        require(rcBuildDistanceField(&log_, open));
        require(rcBuildRegions(&log_, open, border, least_region_cells, merged_region_cells));
        // On a tight spiral a watershed region can pass over itself. Monotone regions never do.
        if (!log_.take().empty()) {
            require(rcBuildRegionsMonotone(&log_, open, border, least_region_cells,
                                           merged_region_cells));
        }

        const auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
        const auto edge_cells = static_cast<int>(longest_edge / cell_size_);
        require(rcBuildContours(&log_, open, edge_error_cells, edge_cells, *contours));
        if (contours->nconts == 0) return false;
        require(rcBuildPolyMesh(&log_, *contours, NavTile::max_corners, polygons));
        if (std::cmp_greater(polygons.npolys, max_tile_polygons)) {
            refuse(fmt::format("more than {} polygons in a tile", max_tile_polygons));
        }
        return polygons.npolys > 0;
    }

    NavTile pack(const rcPolyMesh& polygons, const rcPolyMeshDetail& detail) const {
        const float size = grid_.tile_size();
        const float height = static_cast<float>(job_.height_cells) * cell_height_;
        NavTile tile{job_.x, job_.z, {to_world({}), to_world({size, height, size})}};
        const auto count = static_cast<std::size_t>(polygons.npolys);
        tile.vertices.assign(polygons.verts, polygons.verts + std::ptrdiff_t{3} * polygons.nverts);
        tile.polygons.assign(polygons.polys, polygons.polys + 2 * NavTile::max_corners * count);
        for (std::size_t i = 0; i < count; ++i) add_detail(tile, detail, i);
        return tile;
    }

    void add_detail(NavTile& tile, const rcPolyMeshDetail& detail, std::size_t polygon) const {
        const std::span entry{detail.meshes + 4 * polygon, 4};
        const std::span vertices{detail.verts + std::size_t{3} * entry[0],
                                 std::size_t{3} * entry[1]};
        const std::span own{detail.tris + std::size_t{4} * entry[2], std::size_t{4} * entry[3]};
        const Bytes triangles =
            has_outer_edge(own) ? to_bytes(own) : fan(tile.corners(polygon).size());

        for (const std::size_t number : {tile.detail_vertices.size() / 3, vertices.size() / 3,
                                         tile.detail_triangles.size() / 4, triangles.size() / 4}) {
            tile.detail_meshes.push_back(static_cast<std::uint32_t>(number));
        }
        for (std::size_t i = 0; i < vertices.size(); i += 3) {
            // Recast lifts the detail a cell above the polygon's own corners.
            const float y = std::clamp(vertices[i + 1] - cell_height_, 0.0F, tile.bounds.size().y);
            const Vec3 point = to_world({vertices[i], y, vertices[i + 2]});
            tile.detail_vertices.insert(tile.detail_vertices.end(), {point.x, point.y, point.z});
        }
        tile.detail_triangles.insert(tile.detail_triangles.end(), triangles.begin(),
                                     triangles.end());
    }

    /// Makes plain detail for a sliver that Recast could not triangulate.
    static Bytes fan(std::size_t corners) {
        Bytes triangles;
        for (std::size_t i = 2; i < corners; ++i) {
            const unsigned edges =
                (i == 2 ? 0b01U : 0) | 0b01'00U | (i + 1 == corners ? 0b01'00'00U : 0);
            for (const std::size_t value : {std::size_t{0}, i - 1, i, std::size_t{edges}}) {
                triangles.push_back(static_cast<std::uint8_t>(value));
            }
        }
        return triangles;
    }

    const TileGrid& grid_;
    const TileJob& job_;
    float cell_size_;
    float cell_height_;
    int agent_height_cells_;
    int climb_cells_;
    std::array<double, 3> corner_;
    ErrorLog log_;
};

}  // namespace

NavTile bake_tile(const Geometry& geometry, const TileGrid& grid, const TileJob& job) {
    return TileBaker{grid, job}.bake(geometry);
}

}  // namespace sortie
