#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <boost/container/static_vector.hpp>

#include "shared/nav/hazards.hpp"
#include "shared/nav/nav_mesh.hpp"

namespace sortie {

struct NavLink;

SORTIE_ENUM(PathStatus, complete, partial, off_mesh);

/// A whole route as straight lines. A partial one ends as near to the goal as it can.
struct Path {
    PathStatus status = PathStatus::off_mesh;
    std::vector<Vec3> points;

    float length() const;
};

/// The polygons ahead of a walker, starting with the one that it stands on. A longer route is cut
/// to fit, and planned again from where the cut one ends. One that takes a link ends there.
struct Corridor {
    boost::container::static_vector<PolyRef, 32> polygons;
    Vec3 end;              ///< The corridor leads to this position, in its last polygon.
    bool cut = false;      ///< The route goes on beyond `end`.
    bool partial = false;  ///< The search did not reach the goal.
    LinkRef link = 0;      ///< The route goes on from `end` by this link.
};
SORTIE_FIELDS(Corridor, polygons, end, cut, partial, link);

struct RouteOptions {
    bool ladders = true;
    const HazardMap* hazards = nullptr;  ///< They are crossed only if the way round is far longer.
    const LinkLimits* links = nullptr;   ///< With none, it takes no link but ladders.
    LinkRef shunned = 0;
};

/// Questions about a navmesh, for one thread at a time. Besides what is shut it holds only scratch
/// memory, so no answer depends on an earlier question. Only find_path, and the first plan of each
/// kind, allocate. Invalid polygons are safe to pass.
class NavQuery {
public:
    /// The most polygons that one corridor search looks at.
    static constexpr int search_limit = 2048;
    static constexpr Vec3 default_reach{2, 4, 2};

    /// Keeps the mesh's data alive, so the NavMesh itself may be moved or destroyed.
    explicit NavQuery(const NavMesh& mesh);
    NavQuery(NavQuery&& other) noexcept;
    NavQuery& operator=(NavQuery&& other) noexcept;
    ~NavQuery();

    /// Gives the query of the navmesh that `NavMesh::for_body` gives, with the same doors shut. The
    /// first call for each size allocates.
    NavQuery& for_body(BodySize body) {
        NavQuery* larger = larger_for(body);
        return larger != nullptr ? *larger : *this;
    }
    const NavQuery& for_body(BodySize body) const {
        const NavQuery* larger = larger_for(body);
        return larger != nullptr ? *larger : *this;
    }
    const NavSettings& settings() const;

    /// From now on the ground at these doors and walls is no part of the navmesh.
    void shut(const FixtureSet& fixtures);
    void shut(DoorMask doors) { shut(FixtureSet::of(doors)); }

    /// Finds the nearest position on the navmesh, looking `reach` along each axis.
    std::optional<NavPoint> nearest(Vec3 position, Vec3 reach = default_reach) const;

    /// Gives the point under or over `position` if that polygon has it, within a step's height. It
    /// is far cheaper than `nearest`.
    std::optional<NavPoint> on_polygon(PolyRef polygon, Vec3 position) const;
    /// Finds where the walker of a corridor stands, which is nearly always where it last stood.
    std::optional<NavPoint> locate(const Corridor& corridor, Vec3 position) const {
        const auto found = corridor.polygons.empty()
                               ? std::nullopt
                               : on_polygon(corridor.polygons.front(), position);
        return found ? found : nearest(position);
    }

    /// Walks a short way towards `target`, sliding along the navmesh's edges and keeping to its
    /// height.
    NavPoint walk(const NavPoint& from, Vec3 target) const;

    /// Whether the navmesh leads to `target` in a straight line, seen from above.
    bool is_straight_walk(const NavPoint& from, Vec3 target) const;

    /// Snaps both ends with `nearest`, and searches the whole level if it must.
    Path find_path(Vec3 from, Vec3 to, const LinkLimits& links = {});
    /// Finds where to head for a goal, which for a large body may be far from its navmesh.
    std::optional<NavPoint> nearest_to_goal(Vec3 goal) const;

    /// If the search meets its limit, the route is found between regions of polygons instead.
    Corridor plan(const NavPoint& from, const NavPoint& to, const RouteOptions& options = {});

    /// Returns the work of the last plan, in searches of `search_limit`, for a caller's budget.
    int searches_in_last_plan() const;

    /// Measures a route with no links. Returns nothing if there is none that fits a corridor.
    std::optional<float> walking_distance(const NavPoint& from, const NavPoint& to);

    /// Returns null if there is no such link.
    const NavLink* link(LinkRef ref) const;

    /// Memory for a caller's hazards, to spare it allocating. No query reads it unless passed it.
    HazardMap& spare_hazard_map();

    /// Makes the corridor start at the walker's polygon: drops those passed, or joins on one that
    /// it was pushed into. False if the walker has strayed too far, and needs a new plan.
    bool follow(Corridor& corridor, PolyRef polygon) const;

    /// Returns the corridor's next turn, or else its end. `position` is in its first polygon.
    Vec3 next_corner(const Corridor& corridor, Vec3 position) const;

private:
    struct Detour;

    NavQuery* larger_for(BodySize body) const;

    std::unique_ptr<Detour> detour_;
};

}  // namespace sortie
