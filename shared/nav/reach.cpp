#include "shared/nav/reach.hpp"

#include <fmt/core.h>

#include "shared/level/markers.hpp"
#include "shared/nav/nav_graph.hpp"
#include "shared/nav/nav_query.hpp"

namespace sortie {

bool leaps_lead(Vec3 from, Vec3 to, const NavMesh& mesh, int& searches_left) {
    if (mesh.graph().found_links == 0) return false;
    // These are the most that a body is likely to make.
    constexpr LinkLimits nimble{.leaps = true, .speed = 10, .jump_height = 3};
    return --searches_left < 0 ||
           NavQuery{mesh}.find_path(from, to, nimble).status == PathStatus::complete;
}

std::vector<UnreachableMarker> unreachable_markers(std::span<const Marker> markers,
                                                   const NavMesh& mesh) {
    const NavQuery query{mesh};
    const auto island_at = [&](const Marker& marker) -> std::optional<std::uint32_t> {
        // A ladder is on a wall, and the floor inside that may be as near as the one before it.
        const Vec3 aside = marker.kind == "ladder" ? ladder_facing(marker) * 0.8F : Vec3{};
        const auto point = query.nearest(marker.position + aside);
        return point ? std::optional{mesh.island_of(point->polygon)} : std::nullopt;
    };
    const Marker* start = home_marker(markers);
    const std::uint32_t home = start ? island_at(*start).value_or(0) : 0;

    std::vector<UnreachableMarker> unreachable;
    int searches_left = 256;
    for (std::size_t i = 0; i < markers.size(); ++i) {
        const MarkerKind* kind = find_marker_kind(markers[i].kind);
        if (!kind || !kind->on_foot) continue;
        const auto island = island_at(markers[i]);
        if (island == home) continue;
        const Vec3 there = markers[i].position;
        if (!island || start == nullptr ||
            (!leaps_lead(start->position, there, mesh, searches_left) &&
             !leaps_lead(there, start->position, mesh, searches_left)))
            unreachable.push_back({i, !island});
    }
    return unreachable;
}

std::string describe(const UnreachableMarker& unreachable, std::span<const Marker> markers) {
    const Marker& marker = markers[unreachable.marker];
    return fmt::format("{}{} at ({:.6g}, {:.6g}, {:.6g}) {}", marker.kind,
                       marker.name.empty() ? "" : fmt::format(" '{}'", marker.name),
                       marker.position.x, marker.position.y, marker.position.z,
                       unreachable.off_mesh ? "is off the navmesh"
                                            : "cannot be walked to from where players start");
}

}  // namespace sortie
