#include "shared/bake/geometry.hpp"

#include <algorithm>

#include "shared/bake/advice.hpp"
#include "shared/core/error.hpp"
#include "shared/core/math.hpp"
#include "shared/level/level_check.hpp"

namespace sortie {
namespace {

using Outline = std::vector<Vec3>;

/// The part of a convex outline on one side of a plane: above `limit` if `side` is 1, below if -1.
Outline cut(const Outline& outline, float Vec3::* axis, float limit, double side) {
    Outline kept;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        Vec3 from = outline[i];
        Vec3 to = outline[(i + 1) % outline.size()];
        const auto depth = [&](Vec3 point) { return side * (double{point.*axis} - limit); };
        if (depth(from) >= 0) kept.push_back(from);
        if (depth(from) * depth(to) >= 0) continue;

        // Two triangles that share this edge must cut it at the very same point.
        if (depth(from) < 0) std::swap(from, to);
        const double share = depth(from) / (depth(from) - depth(to));
        const auto between = [&](double a, double b) {
            return static_cast<float>(a + (b - a) * share);
        };
        kept.push_back({between(from.x, to.x), between(from.y, to.y), between(from.z, to.z)});
        kept.back().*axis = limit;
    }
    return kept;
}

void add_part_inside(const Box& bounds, const std::array<Vec3, 3>& corners, Role role,
                     Geometry& geometry) {
    Outline outline(corners.begin(), corners.end());
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        outline = cut(cut(outline, axis, bounds.min.*axis, 1), axis, bounds.max.*axis, -1);
    }
    for (std::size_t i = 2; i < outline.size(); ++i) {
        if (area_vector({outline[0], outline[i - 1], outline[i]}) == Vec3{}) continue;
        geometry.add_triangle({geometry.add_vertex(outline[0]), geometry.add_vertex(outline[i - 1]),
                               geometry.add_vertex(outline[i])},
                              role);
    }
}

/// Copies the triangles that matter, and only the vertices that they use.
Geometry sift(const Geometry& source, const std::optional<Box>& bounds, std::size_t& degenerate) {
    constexpr std::uint32_t unused = ~0U;
    Geometry kept;
    std::vector<std::uint32_t> copies(source.mesh.vertices.size(), unused);
    const auto copy = [&](std::uint32_t vertex) {
        if (copies[vertex] == unused)
            copies[vertex] = kept.add_vertex(source.mesh.vertices[vertex]);
        return copies[vertex];
    };
    for (std::size_t i = 0; i < source.mesh.triangles.size(); ++i) {
        const auto corners = source.mesh.corners(i);
        const auto inside = [&](Vec3 corner) { return !bounds || bounds->contains(corner); };
        if (area_vector(corners) == Vec3{}) {
            ++degenerate;
        } else if (std::ranges::all_of(corners, inside)) {
            const auto [a, b, c] = source.mesh.triangles[i];
            kept.add_triangle({copy(a), copy(b), copy(c)}, source.roles[i]);
        } else if (bounds) {
            add_part_inside(*bounds, corners, source.roles[i], kept);
        }
    }
    return kept;
}

}  // namespace

std::uint32_t Geometry::add_vertex(Vec3 position) {
    check_mesh_size(mesh.vertices.size() + 1, 0);
    mesh.vertices.push_back(position);
    return static_cast<std::uint32_t>(mesh.vertices.size() - 1);
}

void Geometry::add_triangle(std::array<std::uint32_t, 3> corners, Role role) {
    if (role == Role::decoration) return;
    check_mesh_size(0, mesh.triangles.size() + 1);
    mesh.triangles.push_back(corners);
    roles.push_back(role);
}

void Geometry::add_volumes(std::span<const Marker> markers) {
    for (const Fixture& fixture : fixtures_of(markers)) {
        if (fixture.kind != FixtureKind::mover) {
            barriers.push_back(fixture.box);
            continue;
        }
        keep_outs.insert(keep_outs.end(), {fixture.box, fixture.box_at(fixture.travel)});
    }
    for (const JumpPad& pad : jump_pads_of(markers)) keep_outs.push_back(pad.zone.outer_box());
    for (const Zone& zone : kill_zones_of(markers)) keep_outs.push_back(zone.outer_box());
}

void check_mesh_size(std::size_t vertices, std::size_t triangles) {
    if (triangles <= max_level_triangles && vertices <= max_level_vertices) return;
    throw InputError{
        "over the limit of {} triangles and {} vertices; export a simpler mesh, or mark detail as "
        "sortie:decoration",
        max_level_triangles, max_level_vertices};
}

Vec3 area_vector(const std::array<Vec3, 3>& corners) {
    return cross(corners[1] - corners[0], corners[2] - corners[0]) / 2;
}

SlopeTest::SlopeTest(const NavSettings& settings)
    : least_rise_(static_cast<float>(math::cos_degrees(settings.max_slope))) {}

Geometry place_geometry(Geometry source, const BakeOptions& options,
                        std::vector<std::string>& warnings) {
    if (source.mesh.triangles.empty()) {
        throw InputError{"the mesh has no triangles; export faces, not only points or lines"};
    }
    for (Vec3& vertex : source.mesh.vertices) {
        // Adding zero turns -0 into 0, so that one position always has the same bytes.
        vertex = turned(vertex * options.scale, options.up) + Vec3{};
        if (!is_finite(vertex)) throw InputError{"a vertex is not a finite number once placed"};
    }

    std::size_t degenerate = 0;
    Geometry placed = sift(source, options.bounds, degenerate);
    if (degenerate == source.mesh.triangles.size()) {
        throw InputError{"none of the mesh's {} triangles has any area", degenerate};
    }
    if (placed.mesh.triangles.empty()) {
        throw InputError{"nothing lies within --bounds; the whole mesh is {}",
                         bounds_flag(source.mesh.bounds())};
    }
    if (const Box box = placed.mesh.bounds();
        !within_level_range(box.min) || !within_level_range(box.max)) {
        throw InputError{"{}", explain_out_of_range(box, options)};
    }
    if (degenerate > 0) {
        warnings.push_back(fmt::format("triangles with no area were dropped: {}", degenerate));
    }
    return placed;
}

}  // namespace sortie
