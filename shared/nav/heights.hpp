#pragma once

#include <optional>
#include <vector>

#include "shared/nav/nav_mesh.hpp"

namespace sortie {

/// The height of the navmesh under a point. Detour tries every triangle of the polygon, and on
/// rolling ground there are dozens; this tries only those whose outline may hold the point.
class Heights {
public:
    explicit Heights(const dtNavMesh& mesh);

    /// The polygon must be valid. A point on its edge may have no height.
    std::optional<float> at(const dtNavMesh& mesh, PolyRef polygon, Vec3 point) const;

private:
    /// These follow the order of a tile's triangles, padded so that four can be read from any one.
    struct Outlines {
        std::vector<float> least_x, least_z, greatest_x, greatest_z;
    };

    std::vector<Outlines> tiles_;
};

}  // namespace sortie
