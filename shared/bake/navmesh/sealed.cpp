#include "shared/bake/navmesh/sealed.hpp"

#include <algorithm>

#include "shared/bake/geometry.hpp"
#include "shared/nav/nav_mesh.hpp"

namespace sortie {
namespace {

/// Whether the first thing that a ray meets is the back of a triangle.
bool meets_back(const Mesh& mesh, Vec3 from, Vec3 direction) {
    float nearest = Box::huge;
    bool back = false;
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        const auto corners = mesh.corners(i);
        const Vec3 normal = area_vector(corners);
        const float approach = dot(normal, direction);
        if (approach == 0) continue;
        const float distance = dot(normal, corners[0] - from) / approach;
        // Where a surface is made of two faces back to back, the front one counts.
        const float rank = distance + (approach > 0 ? 0.01F : 0);
        if (distance <= 0 || rank >= nearest) continue;

        const Vec3 hit = from + direction * distance;
        const auto inside = [&](Vec3 a, Vec3 b) { return dot(cross(b - a, hit - a), normal) >= 0; };
        const auto [a, b, c] = corners;
        if (!inside(a, b) || !inside(b, c) || !inside(c, a)) continue;
        nearest = rank;
        back = approach > 0;
    }
    return back;
}

bool is_sealed(const Mesh& mesh, Vec3 point) {
    // Askew, so that no ray runs along the seam between two triangles of a square room.
    constexpr std::array directions{Vec3{0.013F, 1, 0.029F}, Vec3{1, 0, 0.031F},
                                    Vec3{-1, 0, 0.017F}, Vec3{0.023F, 0, 1}, Vec3{0.011F, 0, -1}};
    return std::ranges::all_of(directions, [&](Vec3 way) { return meets_back(mesh, point, way); });
}

}  // namespace

void mark_sealed_islands(const Mesh& mesh, BakedLevel& level) {
    const NavMesh nav{level};
    // Every ray meets every triangle, so on a heavy mesh only the largest islands are tried.
    constexpr std::size_t triangle_tests = 32'000'000;
    std::vector<bool> untried(
        std::min(nav.island_areas().size(), triangle_tests / mesh.triangles.size()), true);

    const NavPolygon* polygon = nav.polygons().data();
    for (NavTile& tile : level.tiles) {
        for (std::size_t i = 0; i < tile.polygon_count(); ++i, ++polygon) {
            if (polygon->island >= untried.size() || !untried[polygon->island]) continue;
            untried[polygon->island] = false;
            if (is_sealed(mesh, polygon->centre + up(level.settings.agent_height / 2))) {
                tile.sealed.push_back(static_cast<std::uint16_t>(i));
            }
        }
    }
}

}  // namespace sortie
