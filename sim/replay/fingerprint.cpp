#include "sim/replay/fingerprint.hpp"

#include "shared/core/hash.hpp"
#include "shared/core/random.hpp"
#include "shared/level/collision.hpp"
#include "shared/nav/nav_query.hpp"
#include "sim/scene/props/dynamics.hpp"

namespace sortie {
namespace {

/// A skewed, tilted quadrilateral, so that hardly any product is exact.
BakedLevel sample_level() {
    constexpr std::uint16_t none = NavTile::none;
    BakedLevel level{.tile_size = 12};
    level.collision = {
        {{0.3F, 0.2F, 0.6F}, {0.9F, 1.4F, 11.1F}, {10.5F, 3, 9.3F}, {11.7F, 0.8F, 0}},
        {{0, 1, 2}, {0, 2, 3}}};
    level.tiles.push_back({.bounds = {{0, 0, 0}, {12, 4, 12}},
                           .vertices = {1, 1, 2, 3, 7, 37, 35, 15, 31, 39, 4, 0},
                           .polygons = {0, 1, 2, 3, none, none, none, none, none, none, none, none},
                           .detail_meshes = {0, 4, 0, 2},
                           .detail_triangles = {0, 1, 2, 0b000101, 0, 2, 3, 0b010100}});
    for (const auto& [x, y, z] : level.collision.vertices) {
        for (const float coordinate : {x, y, z})
            level.tiles[0].detail_vertices.push_back(coordinate);
    }
    return level;
}

/// Drops one prop of each shape in a heap, which takes in Bullet's contacts and its solver.
void add_falling_props(Hasher& hasher, const Collision& collision) {
    const std::array defs{PropDef{.shape = PropShape::box}, PropDef{.shape = PropShape::cylinder},
                          PropDef{.shape = PropShape::ball}};
    PropScene scene{.moving = defs.size(), .pairs = {{0, 1}, {0, 2}, {1, 2}}};
    Vec3 place{5.3F, 2.2F, 4.9F};
    for (const PropDef& def : defs) {
        scene.props.push_back({def.at(place), {0.3F, -2, 0.1F}, {0.7F, 1.1F, -0.4F}, &def});
        place += {0.2F, 1.05F, -0.1F};
    }
    for (int tick = 0; tick < 20; ++tick) advance_props(scene, collision, 20, 60);
    for (const RigidProp& prop : scene.props) {
        hasher.add(prop.solid.centre);
        hasher.add(prop.solid.orientation);
        hasher.add(prop.velocity);
        hasher.add(prop.spin);
    }
}

std::uint64_t take_fingerprint() {
    const BakedLevel level = sample_level();
    const Collision collision{level.collision};
    const NavQuery nav{NavMesh{level}};
    Random random{1};
    const auto somewhere = [&] {
        return Vec3{random.between(-1, 13), random.between(-2, 4), random.between(-1, 13)};
    };
    Hasher hasher;
    for (int i = 0; i < 256; ++i) {
        const Sweep sweep{somewhere(), somewhere(), i % 2 == 0 ? 0 : 0.3F};
        const Capsule capsule{sweep.at(0.4F) - Vec3{0.2F, 0.7F, 0.1F}, 0.4F, 1.8F};
        const Hit hit = collision.cast(sweep).value_or(Hit{});
        hasher.add(hit.fraction);
        hasher.add(hit.normal);
        hasher.add(cast_at(capsule, sweep).value_or(-1));
        hasher.add(collision.deepest_contact(capsule).value_or(Contact{}).depth);
        if (const auto start = nav.nearest(sweep.from)) {
            hasher.add(start->position);
            hasher.add(nav.walk(*start, sweep.to).position);
        }
    }
    add_falling_props(hasher, collision);
    return hasher.finish();
}

}  // namespace

std::uint64_t arithmetic_fingerprint() {
    static const std::uint64_t fingerprint = take_fingerprint();
    return fingerprint;
}

}  // namespace sortie
