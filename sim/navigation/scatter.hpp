#pragma once

#include "shared/core/quantised.hpp"
#include "shared/core/random.hpp"
#include "shared/nav/nav_query.hpp"

namespace sortie {

inline Vec3 random_heading(Random& random) {
    return Aim{Angle::of(random.between(-180, 180)), {}}.direction();
}

/// A random place within `radius`. It is walked to, so it is never in a solid or on another island.
inline NavPoint scatter(const NavPoint& centre, float radius, const NavQuery& nav, Random& random) {
    const float reach = radius * std::sqrt(random.fraction());
    return nav.walk(centre, centre.position + random_heading(random) * reach);
}

/// A random place on an island, with each polygon as likely as its area.
inline NavPoint random_place(const NavMesh& mesh, std::uint32_t island, const NavQuery& nav,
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
