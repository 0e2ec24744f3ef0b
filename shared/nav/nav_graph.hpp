#pragma once

#include <algorithm>

#include "shared/level/ladders.hpp"
#include "shared/nav/nav_mesh.hpp"

namespace sortie {

/// A link or a ladder, in one direction, with the polygons at its ends.
struct NavLink {
    NavPoint from;
    NavPoint to;
    Ladder ladder;
    bool ascends = false;
    Link way;  ///< A ladder has the default, and any other kind has no `ladder`.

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
    GateId gate = 0;
};

/// How a navmesh's polygons are joined.
struct NavGraph {
    /// Where more doors and walls than this overlap, the later ones close no polygon.
    static constexpr std::size_t most_in_a_gate = 16;
    struct GateParts {
        std::vector<FixtureId> fixtures;
        std::vector<PolyRef> polygons;
    };

    std::vector<GateParts> gates;  ///< The first is gate 1.
    // These count the links by where they came from.
    std::size_t ladder_links = 0;
    std::size_t marked_links = 0;
    std::size_t found_links = 0;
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

/// Fills in the links and the passages. The mesh must know which of its islands are sealed, since
/// no link leads into those.
void join_polygons(const NavMesh& mesh, std::span<const Ladder> ladders,
                   std::span<const Link> links, NavGraph& graph);

}  // namespace sortie
