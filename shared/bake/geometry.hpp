#pragma once

#include <vector>

#include "shared/bake/bake.hpp"
#include "shared/level/fixtures.hpp"

namespace sortie {

/// What a part of a mesh file is for. Each role leaves out more than the one before.
SORTIE_ENUM(Role, solid, collision_only, decoration);

/// A level's triangles on their way to being baked.
struct Geometry {
    Mesh mesh;
    std::vector<Role> roles;        ///< Each triangle has one. Decoration never gets this far.
    std::vector<Volume> barriers;   ///< The ground at each gets polygons of its own.
    std::vector<Volume> keep_outs;  ///< The ground in each gets none.

    /// Finds the barriers and the keep-outs.
    void add_volumes(std::span<const Marker> markers);

    /// Both throw InputError at the limits of a level.
    std::uint32_t add_vertex(Vec3 position);
    void add_triangle(std::array<std::uint32_t, 3> corners, Role role);
};

/// Throws InputError if a level cannot have so many.
void check_mesh_size(std::size_t vertices, std::size_t triangles);

/// The vector points out of the triangle's front, and is as long as its area.
Vec3 area_vector(const std::array<Vec3, 3>& corners);

/// Whether a surface that faces along `normal` is gentle enough to walk on.
class SlopeTest {
public:
    explicit SlopeTest(const NavSettings& settings);
    bool operator()(Vec3 normal) const { return normal.y > least_rise_ * length(normal); }

private:
    float least_rise_;
};

/// Converts a direction from the file's axes to the level's.
constexpr Vec3 turned(Vec3 v, UpAxis up) {
    return up == UpAxis::z ? Vec3{v.x, v.z, -v.y} : v;
}

/// Scales, turns and clips to the bounds, and drops what has no area. Throws InputError if nothing
/// is left, or if some of it is out of range.
Geometry place_geometry(Geometry source, const BakeOptions& options,
                        std::vector<std::string>& warnings);

}  // namespace sortie
