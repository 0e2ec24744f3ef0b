#pragma once

#include <algorithm>

#include "shared/level/ladders.hpp"
#include "shared/nav/nav_mesh.hpp"

namespace sortie {

/// A way off the navmesh and back onto it: a ladder, in one direction.
struct NavLink {
    NavPoint from;
    NavPoint to;
    Ladder ladder;
    bool ascends = false;

    /// The way to move, to get onto the ladder and all along it.
    Vec3 push() const { return ascends ? -ladder.facing : ladder.facing; }
};

/// A way from one polygon into another: an edge that they share, or a link.
struct Passage {
    PolyRef from = 0;
    PolyRef to = 0;
    Vec3 start;  ///< The edge or the link runs from here to `end`.
    Vec3 end;
    LinkRef link = 0;
    DoorMask doors = 0;  ///< Any of these doors closes the passage.
};

/// How a navmesh's polygons are joined.
struct NavGraph {
    std::vector<NavLink> links;     ///< A ladder with navmesh at both ends has two.
    std::vector<Passage> passages;  ///< They are sorted by `from`.

    /// Returns null if there is no such link.
    const NavLink* link(LinkRef ref) const {
        return ref == 0 || ref > links.size() ? nullptr : &links[ref - 1];
    }
    std::span<const Passage> out_of(PolyRef polygon) const {
        const auto found = std::ranges::equal_range(passages, polygon, {}, &Passage::from);
        return {found.begin(), found.end()};
    }
};

/// The mesh must know which of its islands are sealed, since no link leads into those.
NavGraph graph_of(const NavMesh& mesh, std::span<const Ladder> ladders);

}  // namespace sortie
