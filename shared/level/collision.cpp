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

Corners corners_of(const std::array<Vec3, 3>& corners, Vec3 origin = {}) {
    return {to_bullet(corners[0] - origin), to_bullet(corners[1] - origin),
            to_bullet(corners[2] - origin)};
}

Sweep axis_of(const Capsule& capsule) {
    return {capsule.foot + up(capsule.radius), capsule.foot + up(capsule.height - capsule.radius),
            capsule.radius};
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

struct DeepestContact {
    std::optional<Contact> contact;
    std::uint32_t triangle = 0;

    void consider(const std::optional<Contact>& other, std::uint32_t its_triangle) {
        if (other && (!contact || std::pair{-other->depth, its_triangle} <
                                      std::pair{-contact->depth, triangle}))
            *this = {other, its_triangle};
    }
};

}  // namespace

struct Collision::Fixtures {
    struct Mover {
        FixtureId id = 0;
        std::uint32_t first_triangle = 0;  ///< Its own are numbered on from those of the mesh.
        TriangleTree tree;
    };

    std::vector<Fixture> list;
    std::vector<FixtureId> owners;  ///< Each of the mesh's triangles after the level's own has one.
    std::vector<Mover> movers;
    /// This has a box round the whole track of each mover.
    TriangleTree tracks{std::span<const Box>{}};
};

Collision::Collision(Mesh mesh, std::vector<Fixture> fixtures)
    : first_fixture_triangle_(mesh.triangles.size()), bounds_(mesh.bounds()) {
    auto shared = std::make_shared<Fixtures>();
    for (FixtureId id = 0; std::cmp_less(id, fixtures.size()); ++id) {
        if (fixtures[id].moves()) continue;
        const Mesh& shape = fixtures[id].shape;
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        mesh.vertices.insert(mesh.vertices.end(), shape.vertices.begin(), shape.vertices.end());
        for (const auto& [a, b, c] : shape.triangles)
            mesh.triangles.push_back({first + a, first + b, first + c});
        shared->owners.insert(shared->owners.end(), shape.triangles.size(), id);
    }

    std::vector<Box> tracks;
    std::size_t triangles = mesh.triangles.size();
    for (FixtureId id = 0; std::cmp_less(id, fixtures.size()); ++id) {
        const Fixture& fixture = fixtures[id];
        if (!fixture.moves()) continue;
        shared->movers.push_back(
            {id, static_cast<std::uint32_t>(triangles), TriangleTree{fixture.shape}});
        triangles += fixture.shape.triangles.size();
        tracks.push_back(fixture.box.bounds());
        tracks.back().include(fixture.box_at(fixture.travel).bounds());
    }
    if (!tracks.empty()) motions_.resize(fixtures.size());
    shared->tracks = TriangleTree{tracks};
    shared->list = std::move(fixtures);
    fixtures_ = std::move(shared);
    mesh_ = std::make_shared<Mesh>(std::move(mesh));
    tree_ = std::make_shared<TriangleTree>(*mesh_);
}

std::span<const Fixture> Collision::fixtures() const {
    return fixtures_->list;
}

FixtureId Collision::owner_of(std::uint32_t triangle) const {
    return triangle < first_fixture_triangle_
               ? no_fixture
               : fixtures_->owners[triangle - first_fixture_triangle_];
}

template <class Visit>
void Collision::along_movers(const Sweep& sweep, const Visit& visit) const {
    if (!has_movers()) return;
    fixtures_->tracks.along(sweep, [&](std::uint32_t index, float /*entry*/) {
        const Fixtures::Mover& mover = fixtures_->movers[index];
        const Vec3 offset = offset_of(mover.id, static_cast<double>(tick_));
        mover.tree.along({sweep.from - offset, sweep.to - offset, sweep.radius},
                         [&](std::uint32_t triangle, float /*entry*/) {
                             const auto [a, b, c] =
                                 fixtures_->list[mover.id].shape.corners(triangle);
                             visit(mover.first_triangle + triangle,
                                   std::array{a + offset, b + offset, c + offset}, mover.id);
                             return 1.0F;
                         });
        return 1.0F;
    });
}

std::array<Vec3, 3> Collision::corners(std::uint32_t triangle) const {
    if (triangle < mesh_->triangles.size()) return mesh_->corners(triangle);
    const Fixtures::Mover& mover = *std::prev(std::ranges::upper_bound(
        fixtures_->movers, triangle, {}, &Fixtures::Mover::first_triangle));
    const Vec3 offset = offset_of(mover.id, static_cast<double>(tick_));
    const auto [a, b, c] = fixtures_->list[mover.id].shape.corners(triangle - mover.first_triangle);
    return {a + offset, b + offset, c + offset};
}

boost::container::small_vector<FixtureId, 4> Collision::movers_near(const Capsule& capsule,
                                                                    float margin) const {
    boost::container::small_vector<FixtureId, 4> found;
    if (!has_movers()) return found;
    const float reach = capsule.radius + margin;
    Sweep axis = axis_of(capsule);
    // The tree's boxes are not turned, and a fixture's corner may be the nearest part of it.
    axis.radius = 1.5F * reach;
    fixtures_->tracks.along(axis, [&](std::uint32_t index, float /*entry*/) {
        const FixtureId id = fixtures_->movers[index].id;
        const Volume box = fixtures_->list[id].box_at(offset_of(id, static_cast<double>(tick_)));
        if (box.covers(capsule.foot, reach) && capsule.foot.y - margin <= box.foot.y + box.size.y &&
            capsule.foot.y + capsule.height + margin >= box.foot.y)
            found.push_back(id);
        return 1.0F;
    });
    std::ranges::sort(found);
    return found;
}

FixtureId Collision::mover_under(Vec3 point, float depth) const {
    const Sweep ray{point, point - up(depth)};
    bool any = false;
    along_movers(ray, [&](auto&&... /*triangle*/) { any = true; });
    const FixtureId first = any ? cast(ray).value_or(Hit{}).fixture : no_fixture;
    return moves(first) ? first : no_fixture;
}

Vec3 Collision::carriage(Vec3 point, Tick from) const {
    // What lies in a heap on the deck, or is thrown across it, goes along too.
    constexpr float highest = 2.5F;
    if (!has_movers()) return {};
    const Moment then = at(from);
    return movement_of(mover_under(point, highest), from, from + 1);
}

std::optional<Contact> Collision::contact_with(FixtureId id, const Capsule& capsule) const {
    const btCapsuleShape shape{capsule.radius, capsule.height - 2 * capsule.radius};
    DeepestContact deepest;
    along_movers(
        axis_of(capsule), [&](std::uint32_t triangle, const auto& points, FixtureId owner) {
            if (owner == id)
                deepest.consider(touch(corners_of(points, capsule.centre()), shape), triangle);
        });
    return deepest.contact;
}

std::optional<Hit> Collision::cast(const Sweep& sweep, const CandidateTriangles& suspects) const {
    std::optional<Hit> first;
    std::uint32_t first_triangle = 0;
    const auto consider = [&](const Hit& hit, std::uint32_t triangle, FixtureId owner) {
        if (first &&
            std::pair{hit.fraction, triangle} >= std::pair{first->fraction, first_triangle})
            return;
        first = {hit.fraction, hit.normal, owner};
        first_triangle = triangle;
    };
    const auto test = [&](std::uint32_t triangle, float /*entry*/) {
        const std::optional<Hit> hit = cast_at(corners_of(*mesh_, triangle), sweep);
        if (hit && is_solid(triangle)) consider(*hit, triangle, owner_of(triangle));
        return first ? first->fraction : 1.0F;
    };
    if (suspects.are_known()) {
        for (const std::uint32_t triangle : std::span{suspects.triangles}.first(suspects.count)) {
            if (tree_->may_touch(triangle, sweep)) test(triangle, 0);
        }
    } else {
        tree_->along(sweep, test);
    }
    along_movers(sweep, [&](std::uint32_t triangle, const auto& points, FixtureId owner) {
        if (const auto hit = cast_at(corners_of(points), sweep)) consider(*hit, triangle, owner);
    });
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
    if (found) return true;
    along_movers({from, to},
                 [&](std::uint32_t /*triangle*/, const auto& points, FixtureId /*owner*/) {
                     found = found || cast_at(corners_of(points), {from, to}).has_value();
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
    // A mover may be anywhere on its track by the time that the sweep gets there.
    if (has_movers()) {
        fixtures_->tracks.along(sweep, [&](std::uint32_t /*mover*/, float entry) {
            return ahead.clear = std::min(ahead.clear, entry);
        });
    }
    return ahead;
}

std::optional<Contact> Collision::deepest_contact(const Capsule& capsule) const {
    const btCapsuleShape shape{capsule.radius, capsule.height - 2 * capsule.radius};
    const Sweep axis = axis_of(capsule);
    DeepestContact deepest;
    tree_->along(axis, [&](std::uint32_t triangle, float /*entry*/) {
        if (is_solid(triangle))
            deepest.consider(touch(corners_of(*mesh_, triangle, capsule.centre()), shape),
                             triangle);
        return 1.0F;
    });
    along_movers(axis, [&](std::uint32_t triangle, const auto& points, FixtureId /*owner*/) {
        deepest.consider(touch(corners_of(points, capsule.centre()), shape), triangle);
    });
    return deepest.contact;
}

void Collision::triangles_in(const Box& box, std::size_t most,
                             std::vector<std::uint32_t>& found) const {
    const auto bounds_of_triangle = [&](std::uint32_t triangle) {
        Box bounds;
        for (const Vec3 corner : corners(triangle)) bounds.include(corner);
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
    along_movers({centre, centre, length(box.size()) / 2},
                 [&](std::uint32_t triangle, auto&&... /*rest*/) {
                     if (bounds_of_triangle(triangle).overlaps(box)) found.push_back(triangle);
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
