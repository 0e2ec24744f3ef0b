#pragma once

#include <span>
#include <vector>

#include "shared/core/quantised.hpp"
#include "shared/core/random.hpp"
#include "shared/nav/nav_query.hpp"

namespace sortie {

inline Vec3 random_heading(Random& random) {
    return Aim{Angle::of(random.between(-180, 180)), {}}.direction();
}

/// Walks to a random position within `radius`, so it is never in a solid or on another island.
inline NavPoint scatter(const NavPoint& centre, float radius, const NavQuery& nav, Random& random) {
    const float reach = radius * std::sqrt(random.fraction());
    return nav.walk(centre, centre.position + random_heading(random) * reach);
}

/// Picks the marked positions, and then others round them, as far apart as a few tries find.
inline std::vector<Vec3> spread_out(std::size_t count, std::span<const NavPoint> marked,
                                    const NavQuery& nav, Random& random) {
    std::vector<Vec3> positions;
    const auto elbow_room = [&](Vec3 position) {
        float least = Box::huge;
        for (const Vec3 taken : positions) least = std::min(least, distance(position, taken));
        return least;
    };
    while (positions.size() < count) {
        const NavPoint& centre = marked[positions.size() % marked.size()];
        Vec3 best = centre.position;
        for (int attempt = 0; attempt < 32 && elbow_room(best) < 1.2F; ++attempt) {
            const Vec3 position =
                scatter(centre, 2 + static_cast<float>(attempt) / 4, nav, random).position;
            if (elbow_room(position) > elbow_room(best)) best = position;
        }
        positions.push_back(best);
    }
    return positions;
}

/// Picks a random position on an island, with each polygon as likely as its area.
inline NavPoint random_nav_point(const NavMesh& mesh, std::uint32_t island, const NavQuery& nav,
                                 Random& random) {
    float area_to_go = random.fraction() * mesh.island_areas()[island];
    NavPolygon chosen;
    for (const NavPolygon& polygon : mesh.polygons()) {
        if (polygon.island != island) continue;
        chosen = polygon;
        area_to_go -= polygon.area;
        if (area_to_go < 0) break;
    }
    return scatter({chosen.ref, chosen.centre}, std::sqrt(chosen.area) / 2, nav, random);
}

}  // namespace sortie
