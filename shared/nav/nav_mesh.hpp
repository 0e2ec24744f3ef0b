#pragma once

#include <memory>
#include <span>
#include <vector>

#include "shared/level/baked_level.hpp"

class dtNavMesh;

namespace sortie {

/// Names a navmesh polygon. Zero names none.
using PolyRef = std::uint32_t;

/// A place on the navmesh.
struct NavPoint {
    PolyRef polygon = 0;
    Vec3 position;
};
SORTIE_FIELDS(NavPoint, polygon, position);

struct NavPolygon {
    PolyRef ref = 0;
    Vec3 centre;  ///< On the surface.
    float area = 0;
    std::uint32_t island = 0;
};

/// A level's walkable surface. It never changes, so all matches and threads share one.
class NavMesh {
public:
    explicit NavMesh(const BakedLevel& level);

    std::span<const NavPolygon> polygons() const { return polygons_; }

    /// The area of each connected part, largest first. NavPolygon::island indexes this.
    std::span<const float> island_areas() const { return island_areas_; }

    /// For a valid polygon.
    std::uint32_t island_of(PolyRef polygon) const;

    const dtNavMesh& detour() const { return *mesh_; }

private:
    std::shared_ptr<dtNavMesh> mesh_;
    std::vector<NavPolygon> polygons_;
    std::vector<float> island_areas_;
};

}  // namespace sortie
