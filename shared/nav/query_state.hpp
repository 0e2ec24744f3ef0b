#pragma once

// What the source files of NavQuery share.

#include <new>

#include <DetourNavMeshQuery.h>

#include "shared/nav/detour_types.hpp"
#include "shared/nav/regions.hpp"
#include "shared/nav/route_search.hpp"

namespace sortie {

inline constexpr int corridor_capacity = decltype(Corridor::polygons)::static_capacity;

/// Detour crashes on a point whose squared distance is not finite, so none may reach it.
inline bool is_usable_point(Vec3 point) {
    return Box{{}, {}}.grown(4 * max_level_coordinate).contains(point);
}

inline void prepare_query(dtNavMeshQuery& query, const dtNavMesh& mesh, int nodes) {
    if (dtStatusFailed(query.init(&mesh, nodes))) throw std::bad_alloc{};
}

struct NavQuery::Detour {
    std::shared_ptr<const dtNavMesh> mesh;
    std::shared_ptr<const NavGraph> graph;
    std::shared_ptr<const Heights> heights;
    std::shared_ptr<const Regions> regions;
    float relief = 0;
    NavSettings settings;
    FixtureSet shut;
    std::vector<bool> closed;       ///< This tells of each gate, from 0.
    dtNavMesh* own_mesh = nullptr;  ///< If `mesh` is this query's own copy, this can change it.
    std::shared_ptr<const std::vector<NavMesh>> larger;
    std::vector<std::optional<NavQuery>> larger_queries;
    bool is_larger = false;
    dtQueryFilter filter;
    dtNavMeshQuery query;
    /// Only find_path needs it, and few users call that.
    std::optional<dtNavMeshQuery> wide_query;
    std::optional<RouteSearch> search;         ///< It serves plans with links or hazards.
    std::optional<RouteSearch> region_search;  ///< It serves plans that outrun the usual search.
    HazardMap spare_hazards;
    int searches_in_last_plan = 0;

    void close(GateId gate, bool closes);

    bool holds(const NavPoint& point) const {
        return mesh->isValidPolyRef(point.polygon) && is_usable_point(point.position);
    }

    Vec3 closest_on(PolyRef polygon, Vec3 point) const {
        Floats closest = to_floats(point);
        query.closestPointOnPoly(polygon, to_floats(point).data(), closest.data(), nullptr);
        return to_point(closest.data());
    }

    Vec3 centre_of(PolyRef polygon) const {
        return closest_on(polygon, DetourPolygon{*mesh, polygon}.middle());
    }

    /// Pulls a string through the polygons. `floats` takes as many of its points as fit.
    std::size_t straighten(std::span<const PolyRef> polygons, Vec3 from, Vec3 to,
                           std::span<float> floats) const {
        int count = 0;
        query.findStraightPath(to_floats(from).data(), to_floats(to).data(), polygons.data(),
                               static_cast<int>(polygons.size()), floats.data(), nullptr, nullptr,
                               &count, static_cast<int>(floats.size() / 3));
        return static_cast<std::size_t>(count);
    }

    struct Attempt {
        Corridor corridor;
        bool ran_out = false;  ///< The search met its limit, so there may be a way after all.
    };
    // None of these sets the corridor's end.
    Attempt plan_plainly(const NavPoint& from, const NavPoint& to) const;
    Attempt plan_with(const NavPoint& from, const NavPoint& to, const RouteOptions& options,
                      const std::function<bool(PolyRef)>& may_enter = {});
    std::optional<Corridor> plan_by_regions(const NavPoint& from, const NavPoint& to,
                                            const RouteOptions& options);

    /// A stretch of a route that needs no link.
    struct Walk {
        Vec3 from;
        std::vector<PolyRef> polygons;
        Vec3 to;
    };
    // These go to the goal, or to the nearest that can be reached. The last `to` is not set.
    std::vector<Walk> search_widely(NavPoint from, const NavPoint& to);
    std::vector<Walk> search_widely_with_links(NavPoint from, const NavPoint& to,
                                               const LinkLimits& links) const;
};

}  // namespace sortie
