#include "shared/nav/nav_graph.hpp"

#include <tuple>

#include "shared/nav/detour_types.hpp"
#include "shared/nav/nav_query.hpp"

namespace sortie {
namespace {

/// The navmesh in front of a ladder (`side` 1) or behind it (-1), within a default lunge of it.
std::optional<NavPoint> ladder_end(const Ladder& ladder, float side, float height,
                                   const NavMesh& mesh, const NavQuery& query) {
    constexpr float ideal_gap = 0.8F;
    constexpr float widest_gap = 1.5F;
    constexpr float furthest_aside = 0.4F;
    const auto end = query.nearest(ladder.at(side * ideal_gap, height), {1, 1.2F, 1});
    if (!end || mesh.island_of(end->polygon) >= mesh.open_islands()) return std::nullopt;
    const float gap = side * ladder.in_front(end->position);
    const bool in_line = ladder.to_side(end->position) <= ladder.half_width + furthest_aside;
    return in_line && gap >= 0 && gap <= widest_gap ? end : std::nullopt;
}

}  // namespace

void join_polygons(const NavMesh& mesh, std::span<const Ladder> ladders,
                   std::span<const Link> links, NavGraph& graph) {
    for (const NavPolygon& polygon : mesh.polygons()) {
        DetourPolygon{mesh.detour(), polygon.ref}.for_each_portal(
            [&](PolyRef next, Vec3 start, Vec3 end) {
                graph.passages.push_back({polygon.ref, next, start, end});
            });
    }

    const NavQuery query{mesh};
    const auto add = [&](const NavLink& link, std::size_t& count) {
        ++count;
        graph.links.push_back(link);
        graph.passages.push_back({link.from.polygon, link.to.polygon, link.from.position,
                                  link.to.position, static_cast<LinkRef>(graph.links.size())});
    };
    for (const Ladder& ladder : ladders) {
        if (!ladder.surface_behind) continue;
        const auto bottom = ladder_end(ladder, 1, ladder.foot.y, mesh, query);
        const auto top = ladder_end(ladder, -1, *ladder.surface_behind, mesh, query);
        if (!bottom || !top) continue;
        add({*bottom, *top, ladder, true}, graph.ladder_links);
        add({*top, *bottom, ladder, false}, graph.ladder_links);
    }
    for (const Link& link : links) {
        constexpr Vec3 reach{0.1F, 0.5F, 0.1F};
        const auto from = query.nearest(link.from, reach);
        const auto to = query.nearest(link.to, reach);
        if (from && to)
            add({.from = *from, .to = *to, .way = link},
                link.found != 0 ? graph.found_links : graph.marked_links);
    }
    for (Passage& passage : graph.passages) passage.gate = mesh.polygon(passage.to).gate;
    std::ranges::sort(graph.passages, {}, [](const Passage& passage) {
        const Vec3 at = passage.start;
        return std::tuple{passage.from, passage.link, passage.to, at.x, at.y, at.z};
    });
}

}  // namespace sortie
