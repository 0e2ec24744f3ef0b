#include "shared/nav/nav_mesh.hpp"

#include <algorithm>
#include <map>
#include <new>
#include <tuple>

#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <boost/pending/disjoint_sets.hpp>

#include "shared/level/level_check.hpp"
#include "shared/nav/detour_types.hpp"
#include "shared/nav/heights.hpp"
#include "shared/nav/nav_graph.hpp"
#include "shared/nav/regions.hpp"

namespace sortie {
namespace {

void add_tile(dtNavMesh& mesh, const NavTile& tile, const NavSettings& settings) {
    const std::vector<unsigned short> flags(tile.polygon_count(), ground_flag);
    const std::vector<unsigned char> areas(tile.polygon_count(), 0);
    dtNavMeshCreateParams params{
        .verts = tile.vertices.data(),
        .vertCount = static_cast<int>(tile.vertices.size() / 3),
        .polys = tile.polygons.data(),
        .polyFlags = flags.data(),
        .polyAreas = areas.data(),
        .polyCount = static_cast<int>(tile.polygon_count()),
        .nvp = NavTile::max_corners,
        .detailMeshes = tile.detail_meshes.data(),
        .detailVerts = tile.detail_vertices.data(),
        .detailVertsCount = static_cast<int>(tile.detail_vertices.size() / 3),
        .detailTris = tile.detail_triangles.data(),
        .detailTriCount = static_cast<int>(tile.detail_triangles.size() / 4),
        .tileX = tile.x,
        .tileY = tile.z,
        .bmin = {tile.bounds.min.x, tile.bounds.min.y, tile.bounds.min.z},
        .bmax = {tile.bounds.max.x, tile.bounds.max.y, tile.bounds.max.z},
        .walkableHeight = settings.agent_height,
        .walkableRadius = settings.agent_radius,
        .walkableClimb = settings.agent_climb,
        .cs = settings.cell_size,
        .ch = settings.cell_height,
        // The tree is built with qsort, whose order for ties differs between C libraries.
        .buildBvTree = false,
    };
    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size)) refuse_damaged_level("Detour refuses a tile");
    if (dtStatusFailed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr))) {
        dtFree(data);
        refuse_damaged_level("Detour refuses a tile");
    }
}

std::shared_ptr<dtNavMesh> build_detour_mesh(const BakedLevel& level) {
    std::size_t fullest = 1;
    for (const NavTile& tile : level.tiles) fullest = std::max(fullest, tile.polygon_count());
    const dtNavMeshParams params{
        .orig = {level.tile_origin.x, level.tile_origin.y, level.tile_origin.z},
        .tileWidth = level.tile_size,
        .tileHeight = level.tile_size,
        .maxTiles = static_cast<int>(std::max<std::size_t>(level.tiles.size(), 1)),
        .maxPolys = static_cast<int>(fullest),
    };
    auto mesh = std::make_shared<dtNavMesh>();
    if (dtStatusFailed(mesh->init(&params))) refuse_damaged_level("Detour refuses its tile grid");
    for (const NavTile& tile : level.tiles) add_tile(*mesh, tile, level.settings);
    return mesh;
}

NavPolygon measure(const dtNavMeshQuery& query, PolyRef ref) {
    const DetourPolygon polygon{*query.getAttachedNavMesh(), ref};
    float area = 0;
    for (std::size_t i = 2; i < polygon.corner_count(); ++i) {
        const Vec3 apex = polygon.corner(0);
        area += length(cross(polygon.corner(i - 1) - apex, polygon.corner(i) - apex)) / 2;
    }
    Floats centre{};
    query.closestPointOnPoly(ref, to_floats(polygon.middle()).data(), centre.data(), nullptr);
    return {.ref = ref, .centre = to_point(centre.data()), .area = area};
}

std::vector<Ladder> ladders_in(const BakedLevel& level) {
    // Indexing the triangles is slow, and most levels have no need of it here.
    if (std::ranges::find(level.markers, "ladder", &Marker::kind) == level.markers.end()) return {};
    return ladders_of(level.markers, Collision{level.collision});
}

}  // namespace

NavMesh::NavMesh(const BakedLevel& level) : NavMesh(level, ladders_in(level)) {}

NavMesh::NavMesh(const BakedLevel& level, std::span<const Ladder> ladders)
    : NavMesh(level, ladders, fixtures_of(level.markers)) {}

NavMesh::NavMesh(const BakedLevel& level, std::span<const Ladder> ladders,
                 std::span<const Fixture> fixtures)
    : settings_(level.settings),
      mesh_(build_detour_mesh(level)),
      graph_(std::make_shared<NavGraph>()),
      heights_(std::make_shared<Heights>(*mesh_)) {
    dtNavMeshQuery query;
    if (dtStatusFailed(query.init(mesh_.get(), 4))) throw std::bad_alloc{};
    for (const NavTile& tile : level.tiles) {
        const PolyRef base = mesh_->getPolyRefBase(mesh_->getTileAt(tile.x, tile.z, 0));
        tile_starts_.push_back(polygons_.size());
        for (PolyRef i = 0; i < tile.polygon_count(); ++i) {
            polygons_.push_back(measure(query, base | i));
            relief_ = std::max(relief_, DetourPolygon{*mesh_, base | i}.relief());
        }
    }
    find_islands(level);
    NavGraph graph;
    find_gates(fixtures, graph);
    join_polygons(*this, ladders, level.links, graph);
    graph_ = std::make_shared<NavGraph>(std::move(graph));
    if (!graph_->links.empty()) find_islands(level);
    regions_ = std::make_shared<Regions>(*this);

    if (level.larger.empty()) return;
    auto larger = std::make_shared<std::vector<NavMesh>>();
    for (const BakedLevel& navmesh : level.larger)
        larger->push_back(NavMesh{navmesh, ladders, fixtures});
    larger_ = std::move(larger);
}

std::span<const NavMesh> NavMesh::larger() const {
    return larger_ ? std::span{*larger_} : std::span<const NavMesh>{};
}

const NavMesh& NavMesh::for_body(BodySize body) const {
    return !larger_ || settings_.fits(body) ? *this : (*larger_)[first_fit(*larger_, body)];
}

void NavMesh::find_gates(std::span<const Fixture> fixtures, NavGraph& graph) {
    if (fixtures.empty()) return;
    std::vector<std::pair<float, std::size_t>> by_x;
    by_x.reserve(polygons_.size());
    for (const NavPolygon& polygon : polygons_) by_x.emplace_back(polygon.centre.x, by_x.size());
    std::ranges::sort(by_x);

    std::map<std::size_t, std::vector<FixtureId>> closers;
    for (FixtureId id = 0; std::cmp_less(id, fixtures.size()); ++id) {
        if (fixtures[id].kind == FixtureKind::mover) continue;
        const Volume& box = fixtures[id].box;
        const Box reach = box.bounds().grown(2 * settings_.agent_radius);
        for (auto at = std::ranges::lower_bound(by_x, std::pair{reach.min.x, std::size_t{0}});
             at != by_x.end() && at->first <= reach.max.x; ++at) {
            if (!box.is_near(polygons_[at->second].centre, settings_.agent_radius)) continue;
            std::vector<FixtureId>& ids = closers[at->second];
            if (ids.size() < NavGraph::most_in_a_gate) ids.push_back(id);
        }
    }

    std::map<std::vector<FixtureId>, GateId> numbers;
    for (const auto& [index, ids] : closers) {
        const auto [known, fresh] =
            numbers.try_emplace(ids, static_cast<GateId>(numbers.size() + 1));
        if (fresh) graph.gates.push_back({ids});
        polygons_[index].gate = known->second;
        graph.gates[known->second - 1].polygons.push_back(polygons_[index].ref);
    }
    if (graph.gates.size() > flagged_gates) return;
    for (const NavPolygon& polygon : polygons_) {
        if (polygon.gate != 0)
            mesh_->setPolyFlags(polygon.ref, ground_flag | flag_of(polygon.gate));
    }
}

bool NavMesh::contains(PolyRef ref) const {
    return mesh_->isValidPolyRef(ref);
}

std::vector<Vec3> NavMesh::corners(PolyRef ref) const {
    const DetourPolygon polygon{*mesh_, ref};
    std::vector<Vec3> corners(polygon.corner_count());
    for (std::size_t i = 0; i < corners.size(); ++i) corners[i] = polygon.corner(i);
    return corners;
}

std::size_t NavMesh::index_of(PolyRef ref) const {
    return tile_starts_[mesh_->decodePolyIdTile(ref)] + mesh_->decodePolyIdPoly(ref);
}

void NavMesh::find_islands(const BakedLevel& level) {
    boost::disjoint_sets_with_storage<> joined{polygons_.size()};
    for (std::size_t i = 0; i < polygons_.size(); ++i) {
        DetourPolygon{*mesh_, polygons_[i].ref}.for_each_neighbour(
            [&](PolyRef next) { joined.union_set(i, index_of(next)); });
    }
    for (const NavLink& link : graph_->links) {
        // Only some agents take the leaps that the bake found.
        if (link.way.found == 0)
            joined.union_set(index_of(link.from.polygon), index_of(link.to.polygon));
    }

    struct Island {
        bool sealed = false;
        double area = 0;
        std::uint32_t rank = 0;
    };
    // Each island is kept at the index of the polygon that stands for its set.
    std::vector<Island> islands(polygons_.size());
    std::vector<std::size_t> order;
    for (std::size_t i = 0; i < polygons_.size(); ++i) {
        islands[joined.find_set(i)].area += polygons_[i].area;
        if (joined.find_set(i) == i) order.push_back(i);
    }
    for (std::size_t tile = 0; tile < level.tiles.size(); ++tile) {
        for (const auto polygon : level.tiles[tile].sealed) {
            islands[joined.find_set(tile_starts_[tile] + polygon)].sealed = true;
        }
    }

    const std::size_t chosen = level.main_polygon == 0
                                   ? islands.size()
                                   : joined.find_set(std::size_t{level.main_polygon} - 1);
    std::ranges::sort(order, {}, [&](std::size_t i) {
        return std::tuple{islands[i].sealed, i != chosen, -islands[i].area, i};
    });
    island_areas_.clear();
    open_islands_ = 0;
    for (const std::size_t i : order) {
        islands[i].rank = static_cast<std::uint32_t>(island_areas_.size());
        island_areas_.push_back(static_cast<float>(islands[i].area));
        open_islands_ += islands[i].sealed ? 0 : 1;
    }
    for (std::size_t i = 0; i < polygons_.size(); ++i) {
        polygons_[i].island = islands[joined.find_set(i)].rank;
    }
}

}  // namespace sortie
