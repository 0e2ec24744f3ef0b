#include "shared/level/level_check.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "shared/core/error.hpp"
#include "shared/level/fixtures.hpp"
#include "shared/level/markers.hpp"

namespace sortie {
namespace {

void require(bool holds, std::string_view fault) {
    if (!holds) refuse_damaged_level(fault);
}

/// Tiles and voxels overhang the triangles, so their bounds get more room.
bool near_level_range(Vec3 point) {
    return within_level_range(point / 2);
}

void check_collision(const Mesh& mesh) {
    require(!mesh.triangles.empty(), "it has no triangles");
    require(mesh.triangles.size() <= max_level_triangles, "too many triangles");
    require(mesh.vertices.size() <= max_level_vertices, "too many vertices");
    require(std::ranges::all_of(mesh.vertices, within_level_range), "a vertex is out of range");
    for (const auto& triangle : mesh.triangles) {
        require(std::ranges::max(triangle) < mesh.vertices.size(), "a triangle has no such vertex");
    }
}

void check_settings(const NavSettings& settings) {
    for_each_field<NavSettings>([&](std::string_view /*name*/, auto member) {
        require(settings.*member >= least_nav_settings.*member &&
                    settings.*member <= greatest_nav_settings.*member,
                "a navmesh setting is out of range");
    });
}

void check_placement(const NavTile& tile, const BakedLevel& level) {
    require(near_level_range(tile.bounds.min) && near_level_range(tile.bounds.max),
            "a tile is out of range");
    const Vec3 cell{static_cast<float>(tile.x), 0, static_cast<float>(tile.z)};
    const Vec3 corner = level.tile_origin + cell * level.tile_size;
    require(length(flat(tile.bounds.min - corner)) < 0.1F, "a tile is off its grid");

    const Box room = tile.bounds.grown(level.settings.cell_size + level.settings.cell_height);
    require(room.size().x < 2 * level.tile_size && room.size().z < 2 * level.tile_size,
            "a tile is too wide");
    for (std::size_t i = 0; i < tile.vertices.size(); i += 3) {
        const Vec3 offset{static_cast<float>(tile.vertices[i]) * level.settings.cell_size,
                          static_cast<float>(tile.vertices[i + 1]) * level.settings.cell_height,
                          static_cast<float>(tile.vertices[i + 2]) * level.settings.cell_size};
        require(room.contains(tile.bounds.min + offset), "a polygon leaves its tile");
    }
    for (std::size_t i = 0; i < tile.detail_vertices.size(); i += 3) {
        const auto at = std::span{tile.detail_vertices}.subspan(i, 3);
        require(room.contains({at[0], at[1], at[2]}), "a detail vertex leaves its tile");
    }
}

void check_polygons(const NavTile& tile) {
    // Joining tiles compares every portal with every polygon next door.
    constexpr std::size_t most_portals = 2048;
    std::size_t portals = 0;
    for (std::size_t polygon = 0; polygon < tile.polygon_count(); ++polygon) {
        const auto corners = tile.corners(polygon);
        require(corners.size() >= 3, "a polygon has too few corners");
        require(std::ranges::max(corners) < tile.vertices.size() / 3,
                "a polygon has no such vertex");
        const std::size_t first_neighbour = (2 * polygon + 1) * NavTile::max_corners;
        for (const auto next : std::span{tile.polygons}.subspan(first_neighbour, corners.size())) {
            const bool portal = next >= NavTile::portal && next < NavTile::portal + 4;
            require(portal || next == NavTile::none || next < tile.polygon_count(),
                    "a polygon has no such neighbour");
            portals += portal ? 1 : 0;
        }
    }
    require(portals <= most_portals, "a tile has too many portals");
    for (const auto polygon : tile.sealed) {
        require(polygon < tile.polygon_count(), "a sealed polygon does not exist");
    }
}

/// Each polygon's vertices and triangles must follow those of the one before.
void check_detail(const NavTile& tile) {
    constexpr std::uint32_t most = 255;  // Detour counts them in a byte.
    std::size_t vertices_used = 0;
    std::size_t triangles_used = 0;
    for (std::size_t polygon = 0; polygon < tile.polygon_count(); ++polygon) {
        const auto entry = std::span{tile.detail_meshes}.subspan(4 * polygon, 4);
        const std::size_t vertices = entry[1];
        const std::size_t triangles = entry[3];
        require(entry[0] == vertices_used && entry[2] == triangles_used &&
                    vertices >= tile.corners(polygon).size() && vertices <= most &&
                    triangles <= most,
                "a detail mesh is out of place");
        vertices_used += vertices;
        triangles_used += triangles;
        require(3 * vertices_used <= tile.detail_vertices.size() &&
                    4 * triangles_used <= tile.detail_triangles.size(),
                "a detail mesh is cut short");

        const auto own =
            ByteView{tile.detail_triangles}.first(4 * triangles_used).last(4 * triangles);
        require(has_outer_edge(own), "a detail mesh has no outline");
        for (std::size_t i = 0; i < own.size(); i += 4) {
            require(std::ranges::max(own.subspan(i, 3)) < vertices,
                    "a detail triangle has no such vertex");
        }
    }
    require(3 * vertices_used == tile.detail_vertices.size() &&
                4 * triangles_used == tile.detail_triangles.size(),
            "a tile has detail to spare");
}

void check_tile(const NavTile& tile, const BakedLevel& level) {
    const std::size_t polygons = tile.polygon_count();
    require(polygons > 0 && polygons <= max_tile_polygons &&
                tile.polygons.size() == polygons * 2 * NavTile::max_corners &&
                tile.detail_meshes.size() == polygons * 4,
            "a tile has a wrong number of polygons");
    require(tile.vertices.size() % 3 == 0 && tile.vertices.size() / 3 < NavTile::none,
            "a tile has a wrong number of vertices");
    check_polygons(tile);
    check_detail(tile);
    check_placement(tile, level);
}

void check_navigation(const BakedLevel& level) {
    check_settings(level.settings);
    require(near_level_range(level.tile_origin) && level.tile_size >= 1 && level.tile_size <= 1024,
            "the tile grid is out of range");
    require(level.tiles.size() <= max_level_tiles, "too many tiles");
    std::set<std::pair<std::int32_t, std::int32_t>> taken;
    std::size_t polygons = 0;
    for (const NavTile& tile : level.tiles) {
        check_tile(tile, level);
        polygons += tile.polygon_count();
        require(taken.emplace(tile.x, tile.z).second, "two tiles share a place");
    }
    require(polygons_are_addressable(level.tiles), "too many polygons");
    require(level.main_polygon <= polygons, "the main polygon does not exist");
}

void check_links(const BakedLevel& navmesh, std::span<const Fixture> fixtures) {
    require(navmesh.links.size() <= max_links, "too many links");
    for (const Link& link : navmesh.links) {
        const bool known =
            link.kind != LinkKind::ladder && to_number(link.kind) < enum_names<LinkKind>.size();
        const bool has_mover = link.fixture < fixtures.size() && fixtures[link.fixture].moves();
        require(known && (link.kind != LinkKind::ride || has_mover) &&
                    std::ranges::all_of(std::array{link.from, link.take_off, link.landing, link.to},
                                        near_level_range),
                "a link is out of range");
    }
}

void check_air(const AirGraph& air) {
    const bool spaced = air.spacing >= least_air_spacing && air.spacing <= greatest_air_spacing;
    const bool ordered = std::ranges::adjacent_find(air.nodes, std::greater_equal{},
                                                    &AirNode::cell) == air.nodes.end();
    if (!spaced || !ordered || air.nodes.size() > max_air_nodes)
        refuse_damaged_level("its air graph is out of range or out of order");
}

}  // namespace

std::size_t most_polygons_in_a_tile(std::size_t tiles) {
    constexpr std::size_t addresses = 1U << 22U;  // Detour keeps the other ten bits for itself.
    return addresses / std::bit_ceil(tiles);
}

bool polygons_are_addressable(std::span<const NavTile> tiles) {
    return std::ranges::all_of(tiles, [&](const NavTile& tile) {
        return tile.polygon_count() <= most_polygons_in_a_tile(tiles.size());
    });
}

bool has_outer_edge(ByteView detail_triangles) {
    constexpr unsigned outer_edges = 0b01'01'01;
    for (std::size_t flags = 3; flags < detail_triangles.size(); flags += 4) {
        if ((detail_triangles[flags] & outer_edges) != 0) return true;
    }
    return false;
}

void check_level(const BakedLevel& level) {
    check_collision(level.collision);
    require(!level.tiles.empty(), "it has no navmesh");
    check_navigation(level);
    check_air(level.air);
    if (const auto faults = marker_faults(level.markers); !faults.empty()) {
        refuse_damaged_level(fmt::format("marker {}: {}", faults[0].marker + 1, faults[0].message));
    }
    const std::vector<Fixture> fixtures = fixtures_of(level.markers);
    check_links(level, fixtures);
    require(level.larger.size() <= max_larger_navmeshes, "too many navmeshes");
    for (const BakedLevel& navmesh : level.larger) {
        check_navigation(navmesh);
        check_links(navmesh, fixtures);
    }
}

void refuse_damaged_level(std::string_view fault) {
    throw InputError{"the baked level is damaged ({}); bake it again", fault};
}

}  // namespace sortie
