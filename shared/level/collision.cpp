#include "shared/level/collision.hpp"

#include <algorithm>

#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <BulletCollision/NarrowPhaseCollision/btVoronoiSimplexSolver.h>

#include "shared/level/bullet.hpp"
#include "shared/level/triangle_tree.hpp"

namespace sortie {
namespace {

using Corners = std::array<btVector3, 3>;

Corners corners_of(const Mesh& mesh, std::uint32_t triangle, Vec3 origin = {}) {
    const auto& [a, b, c] = mesh.triangles[triangle];
    return {to_bullet(mesh.vertices[a] - origin), to_bullet(mesh.vertices[b] - origin),
            to_bullet(mesh.vertices[c] - origin)};
}

struct RayTest final : btTriangleRaycastCallback {
    using btTriangleRaycastCallback::btTriangleRaycastCallback;
    std::optional<Hit> hit;

    btScalar reportHit(const btVector3& normal, btScalar fraction, int /*part*/,
                       int /*index*/) override {
        hit = {fraction, from_bullet(normal)};
        return fraction;
    }
};

struct SphereTest final : btTriangleConvexcastCallback {
    using btTriangleConvexcastCallback::btTriangleConvexcastCallback;
    std::optional<Hit> hit;

    btScalar reportHit(const btVector3& normal, const btVector3& /*point*/, btScalar fraction,
                       int /*part*/, int /*index*/) override {
        hit = {fraction, from_bullet(normal)};
        return fraction;
    }
};

std::optional<Hit> cast_at(Corners triangle, const Sweep& sweep) {
    if (sweep.radius == 0) {
        RayTest test{to_bullet(sweep.from), to_bullet(sweep.to)};
        test.processTriangle(triangle.data(), 0, 0);
        return test.hit;
    }
    const btSphereShape sphere{sweep.radius};
    SphereTest test{&sphere, placed_at(sweep.from), placed_at(sweep.to), placed_at({}), 0};
    test.processTriangle(triangle.data(), 0, 0);
    return test.hit;
}

/// The triangle is relative to the capsule's centre, which keeps precision far from the origin.
std::optional<Contact> touch(const Corners& triangle, const btCapsuleShape& capsule) {
    btTriangleShape face{triangle[0], triangle[1], triangle[2]};
    face.setMargin(0);
    btVoronoiSimplexSolver simplex;
    btGjkPairDetector detector{&capsule, &face, &simplex, nullptr};
    btGjkPairDetector::ClosestPointInput input;
    input.m_transformA.setIdentity();
    input.m_transformB.setIdentity();
    btPointCollector closest;
    detector.getClosestPoints(input, closest, nullptr);
    if (!closest.m_hasResult || closest.m_distance >= 0) return std::nullopt;
    return Contact{-closest.m_distance, from_bullet(closest.m_normalOnBInWorld)};
}

}  // namespace

Collision::Collision(Mesh mesh, std::span<const Door> doors)
    : first_door_triangle_(mesh.triangles.size()), bounds_(mesh.bounds()) {
    add_doors(mesh, doors);
    mesh_ = std::make_shared<Mesh>(std::move(mesh));
    tree_ = std::make_shared<TriangleTree>(*mesh_);
}

std::optional<Hit> Collision::cast(const Sweep& sweep, const CandidateTriangles& suspects) const {
    std::optional<Hit> first;
    std::uint32_t first_triangle = 0;
    const auto test = [&](std::uint32_t triangle, float /*entry*/) {
        const std::optional<Hit> hit = cast_at(corners_of(*mesh_, triangle), sweep);
        if (hit && is_solid(triangle) &&
            (!first ||
             std::pair{hit->fraction, triangle} < std::pair{first->fraction, first_triangle})) {
            first = hit;
            first_triangle = triangle;
        }
        return first ? first->fraction : 1.0F;
    };
    if (suspects.are_known()) {
        for (const std::uint32_t triangle : std::span{suspects.triangles}.first(suspects.count)) {
            if (tree_->may_touch(triangle, sweep)) test(triangle, 0);
        }
    } else {
        tree_->along(sweep, test);
    }
    return first;
}

std::optional<FaceHit> Collision::first_face(Vec3 from, Vec3 to) const {
    const Sweep ray{from, to};
    const float handicap = 0.01F / std::max(distance(from, to), 1.0F);
    std::optional<FaceHit> first;
    std::pair<float, std::uint32_t> least_rank{2, 0};
    tree_->along(ray, [&](std::uint32_t triangle, float /*entry*/) {
        const std::optional<Hit> hit = cast_at(corners_of(*mesh_, triangle), ray);
        if (hit && is_solid(triangle)) {
            const auto [a, b, c] = mesh_->corners(triangle);
            const bool from_behind = dot(cross(b - a, c - a), to - from) > 0;
            const std::pair rank{hit->fraction + (from_behind ? handicap : 0), triangle};
            if (rank < least_rank) {
                least_rank = rank;
                first = FaceHit{ray.at(hit->fraction), from_behind};
            }
        }
        return std::min(least_rank.first, 1.0F);
    });
    return first;
}

bool Collision::blocked(Vec3 from, Vec3 to) const {
    bool found = false;
    tree_->along({from, to}, [&](std::uint32_t triangle, float /*entry*/) {
        found = is_solid(triangle) && cast_at(corners_of(*mesh_, triangle), {from, to}).has_value();
        return found ? -1.0F : 1.0F;
    });
    return found;
}

Prospect Collision::look_along(const Sweep& sweep, float margin) const {
    Prospect ahead{.suspects = {.count = 0}};
    tree_->along(sweep, [&](std::uint32_t triangle, float entry) {
        auto& [triangles, count] = ahead.suspects;
        // Those found so far lie too far behind this one to matter.
        if (entry + margin < ahead.clear) count = 0;
        if (count < triangles.size()) triangles[count] = triangle;
        ++count;
        ahead.clear = std::min(ahead.clear, entry);
        return std::min(ahead.clear + margin, 1.0F);
    });
    return ahead;
}

std::optional<Contact> Collision::deepest_contact(const Capsule& capsule) const {
    const btCapsuleShape shape{capsule.radius, capsule.height - 2 * capsule.radius};
    const Sweep axis{capsule.foot + up(capsule.radius),
                     capsule.foot + up(capsule.height - capsule.radius), capsule.radius};
    std::optional<Contact> deepest;
    std::uint32_t deepest_triangle = 0;
    tree_->along(axis, [&](std::uint32_t triangle, float /*entry*/) {
        const auto contact = touch(corners_of(*mesh_, triangle, capsule.centre()), shape);
        if (contact && is_solid(triangle) &&
            (!deepest ||
             std::pair{-contact->depth, triangle} < std::pair{-deepest->depth, deepest_triangle})) {
            deepest = contact;
            deepest_triangle = triangle;
        }
        return 1.0F;
    });
    return deepest;
}

void Collision::triangles_in(const Box& box, std::size_t most,
                             std::vector<std::uint32_t>& found) const {
    const auto bounds_of_triangle = [&](std::uint32_t triangle) {
        Box bounds;
        for (const Vec3 corner : mesh_->corners(triangle)) bounds.include(corner);
        return bounds;
    };
    const Vec3 centre = box.centre();
    found.clear();
    tree_->along({centre, centre, length(box.size()) / 2},
                 [&](std::uint32_t triangle, float /*entry*/) {
                     if (is_solid(triangle) && bounds_of_triangle(triangle).overlaps(box))
                         found.push_back(triangle);
                     return 1.0F;
                 });
    if (found.size() > most) {
        const auto rank = [&](std::uint32_t triangle) {
            const auto [min, max] = bounds_of_triangle(triangle);
            const Vec3 nearest{std::clamp(centre.x, min.x, max.x),
                               std::clamp(centre.y, min.y, max.y),
                               std::clamp(centre.z, min.z, max.z)};
            return std::pair{length_squared(nearest - centre), triangle};
        };
        std::ranges::nth_element(found, found.begin() + static_cast<std::ptrdiff_t>(most), {},
                                 rank);
        found.resize(most);
    }
    std::ranges::sort(found);
}

}  // namespace sortie
