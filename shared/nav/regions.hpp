#pragma once

#include "shared/nav/nav_graph.hpp"

namespace sortie {

/// A coarse map of a navmesh, for routes that are too long to search polygon by polygon. A region
/// is a few dozen polygons that can all be walked between, whichever doors outside it are shut.
class Regions {
public:
    static constexpr std::size_t most_polygons = 64;

    struct Region {
        NavPoint middle;
        std::uint32_t island = 0;
        std::size_t passages = 0;  ///< This many lead out of its polygons.
    };

    /// The mesh must have its graph and its islands.
    explicit Regions(const NavMesh& mesh);

    /// The polygon must be valid.
    std::uint32_t region_of(PolyRef polygon) const { return region_of_[row_of(polygon)]; }
    const Region& operator[](std::uint32_t region) const { return regions_[region]; }

    /// This graph has regions where a navmesh's has polygons. Each passage is the single point at
    /// the middle of the region that it enters, so a route's cost depends only on its regions.
    const NavGraph& graph() const { return graph_; }

private:
    std::size_t row_of(PolyRef polygon) const {
        return static_cast<std::size_t>(std::ranges::lower_bound(polygons_, polygon) -
                                        polygons_.begin());
    }
    void grow_from(const NavPolygon& seed, const NavMesh& mesh);
    void join(const NavGraph& fine);

    std::vector<PolyRef> polygons_;  ///< They are sorted.
    std::vector<std::uint32_t> region_of_;
    std::vector<Region> regions_;
    NavGraph graph_;
};

}  // namespace sortie
