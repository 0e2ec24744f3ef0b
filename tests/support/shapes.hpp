#pragma once

#include "shared/level/baked_level.hpp"

namespace sortie::testing {

inline void add_quad(Mesh& mesh, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), {a, b, c, d});
    mesh.triangles.push_back({first, first + 1, first + 2});
    mesh.triangles.push_back({first, first + 2, first + 3});
}

/// Rises along x from the height of `min` to that of `max`.
inline void add_floor(Mesh& mesh, Vec3 min, Vec3 max) {
    add_quad(mesh, min, {min.x, min.y, max.z}, max, {max.x, max.y, min.z});
}

/// Four walls and a roof, all facing outwards.
inline void add_block(Mesh& mesh, Vec3 min, Vec3 max) {
    const std::array foot{min, Vec3{min.x, min.y, max.z}, Vec3{max.x, min.y, max.z},
                          Vec3{max.x, min.y, min.z}};
    const Vec3 rise = up(max.y - min.y);
    for (std::size_t i = 0; i < 4; ++i) {
        add_quad(mesh, foot[i], foot[(i + 1) % 4], foot[(i + 1) % 4] + rise, foot[i] + rise);
    }
    add_floor(mesh, min + rise, max);
}

inline Mesh square_floor(float width, Vec3 corner = {}) {
    Mesh mesh;
    add_floor(mesh, corner, corner + Vec3{width, 0, width});
    return mesh;
}

/// A square 60 m across, and so of several tiles, with a pillar every 6 m.
inline Mesh pillared_hall(Vec3 corner = {}) {
    Mesh mesh = square_floor(60, corner);
    for (int x = 5; x < 55; x += 6) {
        for (int z = 5; z < 55; z += 6) {
            const Vec3 foot = corner + Vec3{static_cast<float>(x), 0, static_cast<float>(z)};
            add_block(mesh, foot, foot + Vec3{1, 3, 1});
        }
    }
    return mesh;
}

/// A wall parts (-2, 0, 2) from (5, 0, 2), with a gap 94 m away. The pillars on the near side make
/// more polygons, and the air more nodes, than one search can look at.
inline Mesh long_detour() {
    Mesh mesh;
    add_floor(mesh, {-100, 0, 0}, {10, 0, 100});
    add_block(mesh, {0, 0, 0}, {0.5F, 30, 96});
    for (int x = -97; x < -3; x += 3) {
        for (int z = 3; z < 97; z += 3) {
            const Vec3 foot{static_cast<float>(x), 0, static_cast<float>(z)};
            add_block(mesh, foot, foot + Vec3{0.5F, 3, 0.5F});
        }
    }
    return mesh;
}

}  // namespace sortie::testing
