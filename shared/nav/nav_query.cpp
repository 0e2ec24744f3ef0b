#include "shared/nav/nav_query.hpp"

#include <algorithm>
#include <new>

#include <DetourNavMeshQuery.h>

#include "shared/nav/detour_types.hpp"

namespace sortie {
namespace {

constexpr int corridor_capacity = decltype(Corridor::polygons)::static_capacity;

/// Detour crashes on a point whose squared distance is not finite, so none may reach it.
bool usable(Vec3 point) {
    return Box{{}, {}}.grown(4 * max_level_coordinate).contains(point);
}

float flat_distance_squared(Vec3 a, Vec3 b) {
    return length_squared(flat(b - a));
}

void prepare(dtNavMeshQuery& query, const dtNavMesh& mesh, int nodes) {
    if (dtStatusFailed(query.init(&mesh, nodes))) throw std::bad_alloc{};
}

/// Detour's own search only asks that a polygon's box be in reach, and that can be a tile wide.
class NearestSearch : public dtPolyQuery {
public:
    NearestSearch(const dtNavMeshQuery& query, Vec3 position, Vec3 reach)
        : query_(query), position_(position), reach_{-reach, reach} {}

    std::optional<NavPoint> found() const { return found_; }

    void process(const dtMeshTile* tile, dtPoly** /*polygons*/, dtPolyRef* refs,
                 int count) override {
        for (const PolyRef ref : std::span{refs, refs + count}) {
            Floats closest{};
            bool over = false;
            query_.closestPointOnPoly(ref, to_floats(position_).data(), closest.data(), &over);
            const Vec3 offset = to_point(closest.data()) - position_;
            // The ground underfoot beats a ledge beside it that happens to be nearer.
            const float gap = length(offset) - (over ? tile->header->walkableClimb : 0);
            if (gap >= least_gap_ || !reach_.contains(offset)) continue;
            least_gap_ = gap;
            found_ = {ref, to_point(closest.data())};
        }
    }

private:
    const dtNavMeshQuery& query_;
    Vec3 position_;
    Box reach_;
    float least_gap_ = Box::huge;
    std::optional<NavPoint> found_;
};

}  // namespace

struct NavQuery::Detour {
    std::shared_ptr<const dtNavMesh> mesh;
    float relief = 0;
    dtQueryFilter filter;
    dtNavMeshQuery query;
    std::optional<dtNavMeshQuery> wide_query;  ///< For find_path, which most users never call.

    bool holds(const NavPoint& point) const {
        return mesh->isValidPolyRef(point.polygon) && usable(point.position);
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

    /// The polygons to the goal, or to the nearest that can be reached.
    std::vector<PolyRef> search_widely(NavPoint from, const NavPoint& to) {
        constexpr int most_nodes = 65'535;  // Detour numbers them in 16 bits.
        constexpr int most_searches = 64;
        if (!wide_query) prepare(wide_query.emplace(), *mesh, most_nodes);

        std::vector<PolyRef> route{from.polygon};
        std::vector<PolyRef> leg(most_nodes);
        for (int search = 0; search < most_searches; ++search) {
            int count = 0;
            const dtStatus status = wide_query->findPath(
                from.polygon, to.polygon, to_floats(from.position).data(),
                to_floats(to.position).data(), &filter, leg.data(), &count, most_nodes);
            if (count <= 1) break;
            route.insert(route.end(), leg.begin() + 1, leg.begin() + count);
            if (route.back() == to.polygon || !dtStatusDetail(status, DT_OUT_OF_NODES)) break;
            from = {route.back(), closest_on(route.back(), to.position)};
        }
        return route;
    }
};

float Path::length() const {
    float total = 0;
    for (std::size_t i = 1; i < points.size(); ++i) total += distance(points[i - 1], points[i]);
    return total;
}

NavQuery::NavQuery(const NavMesh& mesh) : detour_(std::make_unique<Detour>()) {
    detour_->mesh = mesh.share_detour();
    detour_->relief = mesh.relief();
    prepare(detour_->query, *detour_->mesh, search_limit);
}

NavQuery::NavQuery(NavQuery&& other) noexcept = default;
NavQuery& NavQuery::operator=(NavQuery&& other) noexcept = default;
NavQuery::~NavQuery() = default;

std::optional<NavPoint> NavQuery::nearest(Vec3 position, Vec3 reach) const {
    if (!usable(position) || !usable(reach)) return std::nullopt;
    NearestSearch search{detour_->query, position, reach};
    // Detour boxes a polygon by its corners, and a hilltop can stand well above those.
    const Vec3 extent = reach + up(detour_->relief);
    detour_->query.queryPolygons(to_floats(position).data(), to_floats(extent).data(),
                                 &detour_->filter, &search);
    return search.found();
}

NavPoint NavQuery::walk(const NavPoint& from, Vec3 target) const {
    if (!detour_->holds(from) || !usable(target)) return from;
    target.y = from.position.y;

    std::array<PolyRef, 64> visited;  // As many as Detour's search can hold.
    int count = 0;
    Floats stop{};
    detour_->query.moveAlongSurface(from.polygon, to_floats(from.position).data(),
                                    to_floats(target).data(), &detour_->filter, stop.data(),
                                    visited.data(), &count, visited.size());
    NavPoint to = count > 0 ? NavPoint{visited[count - 1], to_point(stop.data())} : from;

    // A target on the seam between two polygons can be in neither. Detour then answers with the
    // nearest wall, however far away that is, or with nothing.
    if (const float miss = flat_distance_squared(to.position, target); miss > 0) {
        detour_->query.closestPointOnPolyBoundary(from.polygon, to_floats(target).data(),
                                                  stop.data());
        const Vec3 own_edge = to_point(stop.data());
        if (flat_distance_squared(own_edge, target) < miss) to = {from.polygon, own_edge};
    }
    // Unlike getPolyHeight, this also answers on the polygon's edge.
    to.position.y = detour_->closest_on(to.polygon, to.position).y;
    return to;
}

Path NavQuery::find_path(Vec3 from, Vec3 to) {
    const auto start = nearest(from);
    const auto goal = nearest(to);
    if (!start || !goal) return {};

    const std::vector<PolyRef> route = detour_->search_widely(*start, *goal);
    const bool complete = route.back() == goal->polygon;
    const Vec3 end = complete ? goal->position : detour_->closest_on(route.back(), goal->position);
    std::vector<float> floats(3 * (route.size() + 2));
    Path path{complete ? PathStatus::complete : PathStatus::partial};
    path.points.resize(detour_->straighten(route, start->position, end, floats));
    for (std::size_t i = 0; i < path.points.size(); ++i) path.points[i] = to_point(&floats[3 * i]);
    return path;
}

Corridor NavQuery::plan(const NavPoint& from, const NavPoint& to) {
    Corridor corridor{.end = from.position, .partial = true};
    if (!detour_->holds(from)) return corridor;
    corridor.polygons.push_back(from.polygon);
    if (!detour_->holds(to)) return corridor;

    std::array<PolyRef, corridor_capacity> found{};
    int count = 0;
    const dtStatus status = detour_->query.findPath(
        from.polygon, to.polygon, to_floats(from.position).data(), to_floats(to.position).data(),
        &detour_->filter, found.data(), &count, corridor_capacity);
    if (count == 0) return corridor;

    corridor.polygons.assign(found.begin(), found.begin() + count);
    corridor.cut = dtStatusDetail(status, DT_BUFFER_TOO_SMALL);
    corridor.partial = dtStatusDetail(status, DT_PARTIAL_RESULT);
    const PolyRef last = corridor.polygons.back();
    corridor.end = corridor.cut ? detour_->centre_of(last) : detour_->closest_on(last, to.position);
    return corridor;
}

bool NavQuery::follow(Corridor& corridor, PolyRef polygon) const {
    auto& ahead = corridor.polygons;
    if (const auto at = std::ranges::find(ahead, polygon); at != ahead.end()) {
        ahead.erase(ahead.begin(), at);
        return true;
    }
    if (!detour_->mesh->isValidPolyRef(polygon)) return false;

    std::optional<std::ptrdiff_t> farthest_joined;
    DetourPolygon{*detour_->mesh, polygon}.for_each_neighbour([&](PolyRef next) {
        const std::ptrdiff_t index = std::ranges::find(ahead, next) - ahead.begin();
        if (index < std::ssize(ahead))
            farthest_joined = std::max(farthest_joined.value_or(0), index);
    });
    if (!farthest_joined) return false;

    ahead.erase(ahead.begin(), ahead.begin() + *farthest_joined);
    if (ahead.size() == corridor_capacity) {
        ahead.pop_back();
        if (!detour_->mesh->isValidPolyRef(ahead.back())) return false;
        corridor.end = detour_->centre_of(ahead.back());
        corridor.cut = true;
    }
    ahead.insert(ahead.begin(), polygon);
    return true;
}

Vec3 NavQuery::next_corner(const Corridor& corridor, Vec3 position) const {
    if (corridor.polygons.size() <= 1 || !usable(position) || !usable(corridor.end)) {
        return corridor.end;
    }
    constexpr float reached = 0.01F;
    constexpr std::size_t most_points = corridor_capacity + 2;
    const std::span polygons{corridor.polygons.data(), corridor.polygons.size()};
    std::array<float, 3 * most_points> floats;
    // The first point is the walker's own. The second nearly always serves, and is the cheapest.
    for (const std::size_t wanted : {std::size_t{2}, most_points}) {
        const std::size_t count = detour_->straighten(polygons, position, corridor.end,
                                                      std::span{floats}.first(3 * wanted));
        for (std::size_t i = 1; i < count; ++i) {
            const Vec3 corner = to_point(&floats[3 * i]);
            if (flat_distance_squared(corner, position) > reached * reached) return corner;
        }
    }
    return corridor.end;
}

}  // namespace sortie
