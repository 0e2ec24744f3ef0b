#include "shared/bake/bake.hpp"

#include <algorithm>
#include <set>

#include "shared/bake/advice.hpp"
#include "shared/bake/air_bake.hpp"
#include "shared/bake/body_sizes.hpp"
#include "shared/bake/import/marker_file.hpp"
#include "shared/bake/import/mesh_file.hpp"
#include "shared/bake/links/find_leaps.hpp"
#include "shared/bake/links/marker_links.hpp"
#include "shared/bake/main_island.hpp"
#include "shared/bake/navmesh/navmesh_bake.hpp"
#include "shared/core/error.hpp"
#include "shared/level/markers.hpp"
#include "shared/nav/reach.hpp"

namespace sortie {
namespace {

void check_options(const BakeOptions& options) {
    if (!std::isfinite(options.scale) || options.scale <= 0) {
        throw InputError{"--scale must be more than zero"};
    }
    if (options.bounds && !options.bounds->contains(options.bounds->min)) {
        throw InputError{"--bounds must give the low corner first, and then the high one"};
    }
    for (const std::string_view role : enum_names<Role>) {
        if (options.pack_markers.contains(role))
            throw InputError{"'{}' is a tag for meshes, so rename the pack's [marker.{}]", role,
                             role};
    }
    const NavSettings& nav = options.nav;
    for_each_field<NavSettings>([&](std::string_view name, auto member) {
        const float least = least_nav_settings.*member;
        const float greatest = greatest_nav_settings.*member;
        if (nav.*member >= least && nav.*member <= greatest) return;
        throw InputError{"{} must be from {} to {}", name, least, greatest};
    });
    // Recast keeps headroom and distance to the edge in a byte each.
    if (nav.agent_height < 3 * nav.cell_height || nav.agent_height > 250 * nav.cell_height) {
        throw InputError{"--agent-height must be from 3 to 250 times --cell-height"};
    }
    if (nav.agent_radius > 64 * nav.cell_size) {
        throw InputError{"--agent-radius must be at most 64 times --cell-size"};
    }
    if (nav.agent_climb >= nav.agent_height) {
        throw InputError{"--agent-climb ({}) must be less than --agent-height ({})",
                         nav.agent_climb, nav.agent_height};
    }
}

/// Markers go with the ground that --bounds cuts away, and so do those that belong to them.
void keep_markers_within(const Box& bounds, const PackMarkers& declared,
                         std::vector<PlacedMarker>& markers, std::vector<std::string>& warnings) {
    // A marker on a floor at the very bottom of the bounds may be a hair below it.
    const Box room = bounds.grown(0.01F);
    std::set<std::pair<std::string, std::string>> owners_outside;
    for (const PlacedMarker& placed : markers) {
        const Marker& marker = placed.marker;
        if (room.contains(marker.position) || marker.name.empty()) continue;
        owners_outside.emplace(marker.kind, marker.name);
    }
    const std::size_t dropped = std::erase_if(markers, [&](const PlacedMarker& placed) {
        const MarkerKind* kind = find_marker_kind(placed.marker.kind);
        const std::string owner{kind ? kind->belongs_to : ""};
        return is_marker_kind(placed.marker.kind, declared) &&
               (!room.contains(placed.marker.position) ||
                owners_outside.contains({owner, placed.marker.group}));
    });
    if (dropped == 0) return;
    warnings.push_back(fmt::format("markers were left out by --bounds: {}", dropped));
}

void warn_of_unreachable(const NavMesh& nav, BakeResult& result) {
    const auto unreachable = unreachable_markers(result.level.markers, nav);
    if (unreachable.empty()) return;
    std::string warning = describe(unreachable.front(), result.level.markers);
    if (unreachable.size() > 1) {
        warning +=
            fmt::format("; 'sortie level info' lists all {} such markers", unreachable.size());
    }
    result.warnings.push_back(std::move(warning));
}

/// A link must do whichever doors are shut and walls stand.
Collision with_all_fixtures(const BakedLevel& level) {
    Collision collision{level.collision, fixtures_of(level.markers)};
    FixtureSet all;
    for (FixtureId id = 0; std::cmp_less(id, collision.fixtures().size()); ++id) all.set(id, true);
    collision.shut(all);
    return collision;
}

void add_navigation(BakedLevel& level, const Geometry& geometry, const BakeOptions& options,
                    std::vector<std::string>& warnings) {
    const std::vector<NavSettings> sizes = missing_sizes(level, options.needs.bodies);
    if (sizes.empty() && !options.needs.leaps) return;
    const Collision collision = with_all_fixtures(level);
    for (const NavSettings& settings : sizes) {
        BakeOptions sized = options;
        sized.nav = settings;
        std::vector<std::string> repeated_warnings;
        BakedLevel navmesh = bake_navmesh(geometry, sized, repeated_warnings);
        navmesh.collision = {};
        // A link that suits the usual body is no fault for being too small for this one.
        std::vector<MarkerFault> unsuited;
        navmesh.links = links_of_markers(
            level.markers, {NavMesh{navmesh}, collision, geometry.keep_outs}, unsuited);
        level.larger.push_back(std::move(navmesh));
    }
    std::ranges::sort(level.larger, {}, [](const BakedLevel& navmesh) {
        return BodySize{navmesh.settings.agent_radius, navmesh.settings.agent_height};
    });

    if (!options.needs.leaps) return;
    const NavMesh nav{level, ladders_of(level.markers, collision)};
    const auto add_leaps = [&](BakedLevel& navmesh, const NavMesh& mesh) {
        if (!std::exchange(navmesh.has_leaps, true))
            find_leaps({mesh, collision, geometry.keep_outs}, options.threads, navmesh.links,
                       warnings);
    };
    add_leaps(level, nav);
    for (std::size_t size = 0; size < level.larger.size(); ++size)
        add_leaps(level.larger[size], nav.larger()[size]);
}

/// Gives the faults of the markers that make links, if there are any.
std::vector<MarkerFault> add_marker_links(BakedLevel& level, const Geometry& geometry) {
    std::vector<MarkerFault> faults;
    if (std::ranges::none_of(level.markers, &makes_links)) return faults;
    const Collision collision = with_all_fixtures(level);
    level.links =
        links_of_markers(level.markers, {NavMesh{level}, collision, geometry.keep_outs}, faults);
    return faults;
}

BakeResult bake(Geometry geometry, std::vector<Marker> markers, std::vector<std::string> warnings,
                const BakeOptions& options, std::vector<MarkerFault>& faults) {
    geometry.add_volumes(markers);
    BakedLevel level = bake_navmesh(geometry, options, warnings);
    if (level.tiles.empty()) throw InputError{"{}", explain_nothing_walkable(geometry, options)};
    level.markers = std::move(markers);

    faults = add_marker_links(level, geometry);
    BakeResult result{std::move(level), std::move(warnings)};
    if (!faults.empty()) return result;
    const Collision collision{result.level.collision};
    const std::vector<Ladder> ladders = ladders_of(result.level.markers, collision);
    NavMesh nav{result.level, ladders};
    const MainIsland chosen = choose_main_island(nav, collision, options.nav.agent_height);
    result.level.main_polygon = chosen.polygon;
    if (chosen.polygon != 0) nav = NavMesh{result.level, ladders};

    result.level.air = bake_air(nav, collision, options.threads);
    std::ranges::move(doubts_about(geometry, nav, options, chosen.headroom),
                      std::back_inserter(result.warnings));
    if (!chosen.doubt.empty() && home_marker(result.level.markers) == nullptr)
        result.warnings.push_back(chosen.doubt);
    add_navigation(result.level, geometry, options, result.warnings);
    if (result.level.has_leaps) nav = NavMesh{result.level, ladders};
    warn_of_unreachable(nav, result);
    return result;
}

template <class Action>
auto naming_file(const std::string& path, const Action& action) {
    try {
        return action();
    } catch (const InputError& error) {
        throw InputError{"{}: {}", path, error.what()};
    }
}

}  // namespace

BakeResult bake_level(const std::string& path, const FileSource& files,
                      const BakeOptions& options) {
    check_options(options);
    Imported imported = import_mesh_file(path, files, options);
    // The mesh comes first: at a wrong scale its markers are out of range too, but it says why.
    Geometry geometry = naming_file(path, [&] {
        return place_geometry(std::move(imported.geometry), options, imported.warnings);
    });
    if (options.bounds)
        keep_markers_within(*options.bounds, options.pack_markers, imported.markers,
                            imported.warnings);
    std::vector<Marker> markers = checked_markers(imported.markers, options.pack_markers);
    std::vector<MarkerFault> found;
    BakeResult result = naming_file(path, [&] {
        return bake(std::move(geometry), std::move(markers), std::move(imported.warnings), options,
                    found);
    });
    Faults faults;
    for (const auto& [index, fault] : found) faults.add(imported.markers[index].place, fault);
    faults.raise_if_any();
    std::ranges::transform(imported.markers, std::back_inserter(result.marker_places),
                           &PlacedMarker::place);
    return result;
}

BakeResult bake_mesh(Mesh mesh, const BakeOptions& options, std::vector<Marker> markers) {
    check_options(options);
    check_mesh_size(mesh.vertices.size(), mesh.triangles.size());
    for (const auto& triangle : mesh.triangles) {
        if (std::ranges::max(triangle) < mesh.vertices.size()) continue;
        throw InputError{"the index {} is out of range: there are {} vertices",
                         std::ranges::max(triangle), mesh.vertices.size()};
    }
    std::vector<Role> roles(mesh.triangles.size(), Role::solid);
    std::vector<std::string> warnings;
    Geometry geometry = place_geometry({std::move(mesh), std::move(roles)}, options, warnings);
    std::vector<MarkerFault> faults = marker_faults(markers);
    BakeResult result;
    if (faults.empty())
        result =
            bake(std::move(geometry), std::move(markers), std::move(warnings), options, faults);
    if (faults.empty()) return result;
    throw InputError{"marker {}: {}", faults.front().marker + 1, faults.front().message};
}

void meet_needs(BakedLevel& level, const BakeOptions& options, std::vector<std::string>& warnings) {
    const bool lacks_leaps = options.needs.leaps && !level.has_leaps;
    if (!lacks_leaps && missing_sizes(level, options.needs.bodies).empty()) return;
    // The roles are lost, so a new navmesh may also lie on what was only to collide.
    Geometry geometry{level.collision,
                      std::vector<Role>(level.collision.triangles.size(), Role::solid)};
    geometry.add_volumes(level.markers);
    add_navigation(level, geometry, options, warnings);
}

}  // namespace sortie
