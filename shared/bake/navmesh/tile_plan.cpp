#include "shared/bake/navmesh/tile_plan.hpp"

#include <algorithm>
#include <map>

#include <Recast.h>

#include "shared/bake/advice.hpp"
#include "shared/core/error.hpp"
#include "shared/core/math.hpp"

namespace sortie {
namespace {

/// This limits the tiles that a triangle's box touches, summed over triangles.
constexpr std::int64_t max_placements = 32'000'000;
/// This limits the columns of voxels that a triangle covers, summed over triangles.
constexpr double max_columns_covered = 1e9;
/// Square metres of a tile's ground that may be out of its range of heights.
constexpr double max_stray_area = 30;

using Jobs = std::map<std::pair<std::int32_t, std::int32_t>, TileJob>;  // By z, then x.

struct TileRange {
    std::int32_t min_x;
    std::int32_t min_z;
    std::int32_t max_x;
    std::int32_t max_z;

    std::int64_t count() const { return std::int64_t{max_x - min_x + 1} * (max_z - min_z + 1); }
};

Box box_of(const std::array<Vec3, 3>& corners) {
    Box box;
    for (const Vec3 corner : corners) box.include(corner);
    return box;
}

class Planner {
public:
    Planner(const Geometry& geometry, const BakeOptions& options, int tile_cells)
        : geometry_(geometry), options_(options), gentle_(options.nav) {
        // Recast rounds a surface up to the top of its voxel. With the grid raised a hair, the
        // lowest floor and those a whole number of cells above it keep their true heights.
        const float ch = options.nav.cell_height;
        grid_ = {options.nav, bounds_.min + up(ch / 64 - ch), tile_cells};
    }

    TilePlan plan(std::vector<std::string>& warnings) {
        check_work();
        for (std::uint32_t i = 0; i < triangle_count(); ++i) {
            if (walkable(i)) open_tiles(range_of(box_of(geometry_.mesh.corners(i))));
        }
        for (std::uint32_t i = 0; i < triangle_count(); ++i) assign(i);

        TilePlan plan{grid_};
        bool all_fit = true;
        for (auto& [coordinates, job] : jobs_) {
            all_fit = choose_heights(job) && all_fit;
            plan.jobs.push_back(std::move(job));
        }
        if (!all_fit) warnings.push_back(explain_heights());
        return plan;
    }

private:
    std::size_t triangle_count() const { return geometry_.mesh.triangles.size(); }

    bool walkable(std::uint32_t triangle) const {
        return geometry_.roles[triangle] == Role::solid &&
               gentle_(area_vector(geometry_.mesh.corners(triangle)));
    }

    TileRange range_of(const Box& box) const {
        const Vec3 min = (box.min - grid_.origin) / grid_.tile_size();
        const Vec3 max = (box.max - grid_.origin) / grid_.tile_size();
        return {math::floor_to_int(min.x), math::floor_to_int(min.z), math::floor_to_int(max.x),
                math::floor_to_int(max.z)};
    }

    TileRange range_with_border(std::uint32_t triangle) const {
        const float border = static_cast<float>(grid_.border_cells()) * grid_.settings.cell_size;
        return range_of(box_of(geometry_.mesh.corners(triangle)).grown(border));
    }

    [[noreturn]] void refuse(std::string_view excess) const {
        throw InputError{"{}", explain_too_large(bounds_, excess, options_)};
    }

    [[noreturn]] void refuse_tiles() const {
        refuse(fmt::format("needs more than the limit of {} tiles of {:.4g} m", max_level_tiles,
                           grid_.tile_size()));
    }

    std::string explain_heights() const {
        return fmt::format(
            "heights run from {:.6g} to {:.6g} m, and one place can span {:.0f} m, so some "
            "ground has no navmesh; remove stray faces, or choose with --bounds",
            bounds_.min.y, bounds_.max.y, RC_SPAN_MAX_HEIGHT * grid_.settings.cell_height);
    }

    void check_work() const {
        const double cell = grid_.settings.cell_size;
        std::int64_t placements = 0;
        double columns = 0;
        for (std::uint32_t i = 0; i < triangle_count(); ++i) {
            const auto corners = geometry_.mesh.corners(i);
            const Box box = box_of(corners);
            if (std::cmp_greater(range_of(box).count(), max_level_tiles) && walkable(i)) {
                refuse_tiles();
            }
            placements += range_with_border(i).count();
            columns += std::abs(area_vector(corners).y) / (cell * cell);
            columns += (box.size().x + box.size().z) / cell;
        }
        if (placements > max_placements || columns > max_columns_covered) {
            refuse("its triangles cover too many voxels between them");
        }
    }

    void open_tiles(const TileRange& range) {
        for (std::int32_t z = range.min_z; z <= range.max_z; ++z) {
            for (std::int32_t x = range.min_x; x <= range.max_x; ++x) {
                jobs_.try_emplace({z, x}, TileJob{x, z});
                if (jobs_.size() > max_level_tiles) refuse_tiles();
            }
        }
    }

    void assign(std::uint32_t triangle) {
        const TileRange range = range_with_border(triangle);
        for (std::int32_t z = range.min_z; z <= range.max_z; ++z) {
            const auto end = jobs_.upper_bound({z, range.max_x});
            for (auto job = jobs_.lower_bound({z, range.min_x}); job != end; ++job) {
                job->second.triangles.push_back(triangle);
            }
        }
    }

    std::int32_t cell_at(float height) const {
        return math::floor_to_int((double{height} - grid_.origin.y) / grid_.settings.cell_height);
    }

    /// A tile spans only so many cells of height. False if that leaves out some of its ground.
    /// Throws InputError if it leaves out so much that it might be the real floor.
    bool choose_heights(TileJob& job) const {
        const std::int32_t headroom = cell_at(grid_.origin.y + grid_.settings.agent_height) + 4;
        const std::int32_t span = RC_SPAN_MAX_HEIGHT - headroom - 2;
        struct Ground {
            std::int32_t lowest;
            float area;
        };
        std::vector<Ground> ground;
        std::int32_t highest = 0;
        double whole_area = 0;
        for (const std::uint32_t triangle : job.triangles) {
            if (!walkable(triangle)) continue;
            const auto corners = geometry_.mesh.corners(triangle);
            ground.push_back({cell_at(box_of(corners).min.y), area_vector(corners).y});
            whole_area += ground.back().area;
            highest = std::max(highest, cell_at(box_of(corners).max.y));
        }
        std::ranges::sort(ground, {}, [](Ground g) { return std::pair{g.lowest, g.area}; });

        // Slides a window up through the ground, to find where it holds the most.
        std::int32_t best = ground.front().lowest;
        double best_area = 0;
        double area = 0;
        for (auto bottom = ground.begin(), top = bottom; bottom != ground.end(); ++bottom) {
            for (; top != ground.end() && top->lowest < bottom->lowest + span; ++top) {
                area += top->area;
            }
            if (area > best_area) std::tie(best, best_area) = std::pair{bottom->lowest, area};
            area -= bottom->area;
        }
        if (whole_area - best_area > max_stray_area) throw InputError{"{}", explain_heights()};
        job.lowest_cell = best - 1;
        job.height_cells = std::min(highest - best, span) + headroom;
        return best == ground.front().lowest && highest - best <= span;
    }

    const Geometry& geometry_;
    const BakeOptions& options_;
    SlopeTest gentle_;
    Box bounds_ = geometry_.mesh.bounds();
    TileGrid grid_;
    Jobs jobs_;
};

}  // namespace

int TileGrid::radius_cells() const {
    return static_cast<int>(std::ceil(settings.agent_radius / settings.cell_size));
}

TilePlan plan_tiles(const Geometry& geometry, const BakeOptions& options,
                    std::vector<std::string>& warnings, int tile_cells) {
    return Planner{geometry, options, tile_cells}.plan(warnings);
}

}  // namespace sortie
