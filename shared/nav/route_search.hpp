#pragma once

#include <functional>

#include <DetourNode.h>

#include "shared/nav/nav_graph.hpp"
#include "shared/nav/nav_query.hpp"

namespace sortie {

/// A* over a graph's passages, with links and hazards. Detour's own search takes its costs from
/// the mesh, which all matches share, so it cannot know of one match's fires.
class RouteSearch {
public:
    struct Result {
        /// They lead to the goal, or as near as it got, and are valid until the next search.
        std::span<const Passage* const> passages;
        bool complete = false;
        bool exhausted = false;  ///< It ran out of nodes, so a way may exist all the same.
    };

    /// The passages' links and gates index `links` and `closed`, which must outlive it.
    RouteSearch(const NavGraph& graph, std::span<const NavLink> links,
                const std::vector<bool>& closed, int most_nodes);

    /// With `may_enter`, the route keeps to the polygons that it allows.
    Result run(const NavPoint& from, const NavPoint& to, const RouteOptions& options,
               const std::function<bool(PolyRef)>& may_enter = {});

    /// Returns how many passages the last search looked at.
    int nodes_used() const { return nodes_.getNodeCount(); }

private:
    struct Request {
        const NavPoint& goal;
        const RouteOptions& options;
        const std::function<bool(PolyRef)>& may_enter;

        float exposure(Vec3 from, Vec3 to) const;
        float cost(Vec3 from, Vec3 to) const;
        /// Chooses where to cross an edge. Its middle would misprice routes over wide polygons.
        Vec3 crossing(Vec3 from, const Passage& edge) const;
    };

    bool allows(const Passage& passage, const Request& request) const;
    void expand(const NavPoint& at, const dtNode* parent, const Request& request);
    const Passage& passage_of(const dtNode& node) const { return graph_.passages[node.id - 1]; }

    const NavGraph& graph_;
    std::span<const NavLink> links_;
    const std::vector<bool>& closed_;
    dtNodePool nodes_;
    dtNodeQueue open_;
    std::vector<const Passage*> route_;
    bool exhausted_ = false;
};

}  // namespace sortie
