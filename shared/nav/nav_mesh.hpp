#pragma once

#include <memory>
#include <span>
#include <vector>

#include "shared/level/fixtures.hpp"
#include "shared/level/ladders.hpp"

class dtNavMesh;  // NOLINT(readability-identifier-naming): Detour named it.

namespace sortie {

/// Names a navmesh polygon. Zero names none.
using PolyRef = std::uint32_t;

/// Names a link of the NavGraph. Zero names none.
using LinkRef = std::uint32_t;

/// Names a set of doors and walls, any of which closes the polygons that lie in its way. Zero names
/// the empty set.
using GateId = std::uint32_t;

struct NavGraph;
class Heights;
class Regions;

/// A position on the navmesh, with the polygon that holds it.
struct NavPoint {
    PolyRef polygon = 0;
    Vec3 position;
};
SORTIE_FIELDS(NavPoint, polygon, position);

struct NavPolygon {
    PolyRef ref = 0;
    Vec3 centre;  ///< It lies on the surface.
    float area = 0;
    std::uint32_t island = 0;
    GateId gate = 0;
};

/// A level's walkable surface. It never changes, so all matches and threads share one.
class NavMesh {
public:
    explicit NavMesh(const BakedLevel& level);
    /// Takes ladders that the caller has already found, and so does not read the triangles.
    NavMesh(const BakedLevel& level, std::span<const Ladder> ladders);

    /// Gives the navmesh of the smallest size that the body fits, or else of the largest.
    const NavMesh& for_body(BodySize body) const;
    std::span<const NavMesh> larger() const;
    const NavSettings& settings() const { return settings_; }

    /// The polygons are in the order of the level's tiles, which is also that of their references.
    std::span<const NavPolygon> polygons() const { return polygons_; }

    /// Lists the area of each connected part: the main island, the other open ones by size, and
    /// then those sealed inside something solid. NavPolygon::island indexes this. Ladders and
    /// markers' links connect.
    std::span<const float> island_areas() const { return island_areas_; }

    /// How many of the islands are not sealed.
    std::size_t open_islands() const { return open_islands_; }

    /// The most that any polygon's surface rises above, or dips below, all of its corners.
    float relief() const { return relief_; }

    bool contains(PolyRef ref) const;

    /// These three need a valid polygon.
    const NavPolygon& polygon(PolyRef ref) const { return polygons_[index_of(ref)]; }
    std::uint32_t island_of(PolyRef ref) const { return polygon(ref).island; }
    std::vector<Vec3> corners(PolyRef ref) const;

    const dtNavMesh& detour() const { return *mesh_; }
    std::shared_ptr<const dtNavMesh> share_detour() const { return mesh_; }
    const NavGraph& graph() const { return *graph_; }
    std::shared_ptr<const NavGraph> share_graph() const { return graph_; }
    std::shared_ptr<const Heights> share_heights() const { return heights_; }
    std::shared_ptr<const Regions> share_regions() const { return regions_; }

private:
    friend class NavQuery;

    NavMesh(const BakedLevel& level, std::span<const Ladder> ladders,
            std::span<const Fixture> fixtures);

    std::size_t index_of(PolyRef ref) const;
    void find_islands(const BakedLevel& level);
    void find_gates(std::span<const Fixture> fixtures, NavGraph& graph);

    NavSettings settings_;
    std::shared_ptr<const std::vector<NavMesh>> larger_;  ///< This is null if there is none.
    std::shared_ptr<dtNavMesh> mesh_;
    std::shared_ptr<const NavGraph> graph_;
    std::shared_ptr<const Heights> heights_;
    std::shared_ptr<const Regions> regions_;
    std::vector<std::size_t> tile_starts_;  ///< Where each tile's polygons begin in polygons_.
    std::vector<NavPolygon> polygons_;
    std::vector<float> island_areas_;
    std::size_t open_islands_ = 0;
    float relief_ = 0;
};

/// Gives the index of the first that the body fits, or else of the last.
inline std::size_t first_fit(std::span<const NavMesh> meshes, BodySize body) {
    std::size_t index = 0;
    while (index + 1 < meshes.size() && !meshes[index].settings().fits(body)) ++index;
    return index;
}

}  // namespace sortie
