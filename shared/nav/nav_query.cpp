#include "shared/nav/nav_query.hpp"

#include <algorithm>

#include "shared/nav/heights.hpp"
#include "shared/nav/query_state.hpp"

namespace sortie {
namespace {

float flat_distance_squared(Vec3 a, Vec3 b) {
    return length_squared(flat(b - a));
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

/// Tiles that are added in the same order get the same references and the same links.
std::shared_ptr<dtNavMesh> copy_of(const dtNavMesh& mesh) {
    auto copy = std::make_shared<dtNavMesh>();
    if (dtStatusFailed(copy->init(mesh.getParams()))) throw std::bad_alloc{};
    for (int index = 0; index < mesh.getMaxTiles(); ++index) {
        const dtMeshTile& tile = *mesh.getTile(index);
        if (tile.header == nullptr) continue;
        auto* data = static_cast<unsigned char*>(dtAlloc(tile.dataSize, DT_ALLOC_PERM));
        if (data == nullptr) throw std::bad_alloc{};
        std::copy_n(tile.data, tile.dataSize, data);
        copy->addTile(data, tile.dataSize, DT_TILE_FREE_DATA, 0, nullptr);
    }
    return copy;
}

}  // namespace

NavQuery::NavQuery(const NavMesh& mesh) : detour_(std::make_unique<Detour>()) {
    detour_->mesh = mesh.share_detour();
    detour_->graph = mesh.share_graph();
    detour_->heights = mesh.share_heights();
    detour_->regions = mesh.share_regions();
    detour_->relief = mesh.relief();
    detour_->settings = mesh.settings();
    detour_->closed.resize(mesh.graph().gates.size() + 1);
    detour_->larger = mesh.larger_;
    detour_->larger_queries.resize(mesh.larger().size());
    prepare_query(detour_->query, *detour_->mesh, search_limit);
}

NavQuery::NavQuery(NavQuery&& other) noexcept = default;
NavQuery& NavQuery::operator=(NavQuery&& other) noexcept = default;
NavQuery::~NavQuery() = default;

NavQuery* NavQuery::larger_for(BodySize body) const {
    if (!detour_->larger || detour_->settings.fits(body)) return nullptr;
    const std::size_t size = first_fit(*detour_->larger, body);
    std::optional<NavQuery>& query = detour_->larger_queries[size];
    if (query) return &*query;
    NavQuery& made = query.emplace((*detour_->larger)[size]);
    made.detour_->is_larger = true;
    made.shut(detour_->shut);
    return &made;
}

const NavSettings& NavQuery::settings() const {
    return detour_->settings;
}

void NavQuery::Detour::close(GateId gate, bool closes) {
    closed[gate] = closes;
    if (graph->gates.size() <= flagged_gates) {
        filter.setExcludeFlags(filter.getExcludeFlags() ^ flag_of(gate));
        return;
    }
    if (own_mesh == nullptr) {
        const std::shared_ptr<dtNavMesh> copy = copy_of(*mesh);
        mesh = copy;
        own_mesh = copy.get();
        prepare_query(query, *mesh, search_limit);
        wide_query.reset();
    }
    for (const PolyRef polygon : graph->gates[gate - 1].polygons)
        own_mesh->setPolyFlags(polygon, closes ? 0 : ground_flag);
}

void NavQuery::shut(const FixtureSet& fixtures) {
    if (fixtures == detour_->shut) return;
    detour_->shut = fixtures;
    for (GateId gate = 1; gate < detour_->closed.size(); ++gate) {
        const bool closes = std::ranges::any_of(detour_->graph->gates[gate - 1].fixtures,
                                                [&](FixtureId id) { return fixtures.has(id); });
        if (closes != detour_->closed[gate]) detour_->close(gate, closes);
    }
    for (std::optional<NavQuery>& larger : detour_->larger_queries) {
        if (larger) larger->shut(fixtures);
    }
}

std::optional<NavPoint> NavQuery::nearest_to_goal(Vec3 goal) const {
    constexpr Vec3 far{16, 4, 16};
    const std::optional<NavPoint> near = nearest(goal);
    return near || !detour_->is_larger ? near : nearest(goal, far);
}

std::optional<NavPoint> NavQuery::nearest(Vec3 position, Vec3 reach) const {
    if (!is_usable_point(position) || !is_usable_point(reach)) return std::nullopt;
    NearestSearch search{detour_->query, position, reach};
    // Detour boxes a polygon by its corners, and a hilltop can stand well above those.
    const Vec3 extent = reach + up(detour_->relief);
    detour_->query.queryPolygons(to_floats(position).data(), to_floats(extent).data(),
                                 &detour_->filter, &search);
    return search.found();
}

std::optional<NavPoint> NavQuery::on_polygon(PolyRef polygon, Vec3 position) const {
    constexpr float step_height = 0.75F;
    unsigned short flags = 0;
    if (dtStatusFailed(detour_->mesh->getPolyFlags(polygon, &flags)) ||
        (flags & detour_->filter.getIncludeFlags()) == 0 ||
        (flags & detour_->filter.getExcludeFlags()) != 0)
        return std::nullopt;
    const std::optional<float> height = detour_->heights->at(*detour_->mesh, polygon, position);
    if (!height || !(std::abs(*height - position.y) <= step_height)) return std::nullopt;
    return NavPoint{polygon, {position.x, *height, position.z}};
}

NavPoint NavQuery::walk(const NavPoint& from, Vec3 target) const {
    if (!detour_->holds(from) || !is_usable_point(target)) return from;
    target.y = from.position.y;
    // Nearly every step stays on its polygon, which is convex.
    if (const auto height = detour_->heights->at(*detour_->mesh, from.polygon, target))
        return {from.polygon, {target.x, *height, target.z}};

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
    const std::optional<float> height =
        detour_->heights->at(*detour_->mesh, to.polygon, to.position);
    to.position.y = height ? *height : detour_->closest_on(to.polygon, to.position).y;
    return to;
}

bool NavQuery::is_straight_walk(const NavPoint& from, Vec3 target) const {
    if (!detour_->holds(from) || !is_usable_point(target)) return false;
    dtRaycastHit hit{};
    detour_->query.raycast(from.polygon, to_floats(from.position).data(), to_floats(target).data(),
                           &detour_->filter, 0, &hit);
    return hit.t >= 1;
}

const NavLink* NavQuery::link(LinkRef ref) const {
    return detour_->graph->link(ref);
}

HazardMap& NavQuery::spare_hazard_map() {
    return detour_->spare_hazards;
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
        corridor.link = 0;
    }
    ahead.insert(ahead.begin(), polygon);
    return true;
}

Vec3 NavQuery::next_corner(const Corridor& corridor, Vec3 position) const {
    if (corridor.polygons.size() <= 1 || !is_usable_point(position) ||
        !is_usable_point(corridor.end)) {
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
