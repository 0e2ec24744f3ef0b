#include "sim/scene/props/contacts.hpp"

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCylinderShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <BulletCollision/NarrowPhaseCollision/btVoronoiSimplexSolver.h>

#include "shared/level/bullet.hpp"
#include "sim/scene/props/faces.hpp"

// Everything here is relative to the first solid's centre, for precision far from the origin.

namespace sortie {
namespace {

struct PropApproach {
    Vec3 normal;
    PropContact::Spot spot;
};

template <class Use>
auto with_bullet_shape(const PropSolid& solid, const Use& use) {
    if (solid.shape == PropShape::box) return use(btBoxShape{to_bullet(solid.half)});
    if (solid.shape == PropShape::cylinder) return use(btCylinderShape{to_bullet(solid.half)});
    return use(btSphereShape{solid.half.x});
}

btTransform bullet_place_of(const PropSolid& solid) {
    const auto [x, y, z, w] = solid.orientation;
    return btTransform{btQuaternion{x, y, z, w}, to_bullet(solid.centre)};
}

std::optional<PropApproach> closest_prop_approach(const PropSolid& solid,
                                                  const btConvexShape& other,
                                                  const btTransform& place) {
    const btPointCollector closest = with_bullet_shape(solid, [&](const btConvexShape& shape) {
        btVoronoiSimplexSolver simplex;
        btGjkEpaPenetrationDepthSolver overlap;
        btGjkPairDetector detector{&shape, &other, &simplex, &overlap};
        btGjkPairDetector::ClosestPointInput input;
        input.m_transformA = bullet_place_of(solid);
        input.m_transformB = place;
        btPointCollector result;
        detector.getClosestPoints(input, result, nullptr);
        return result;
    });
    if (!closest.m_hasResult) return std::nullopt;
    const Vec3 normal = from_bullet(closest.m_normalOnBInWorld);
    const Vec3 offset = from_bullet(closest.m_pointInWorld) + normal * closest.m_distance;
    if (!is_finite(offset)) return std::nullopt;
    return PropApproach{normal, {offset, closest.m_distance}};
}

/// Where `face` lies over `base`, with the gaps measured along `normal`, which leaves the base.
/// It finds nothing unless the two lie roughly flat against each other.
PropContact overlap_of_faces(const PropFace& face, const PropFace& base, Vec3 normal, float reach) {
    PropContact contact{.normal = normal};
    if (base.size() < 2) return contact;
    const Vec3 edge = normalised(base[1] - base[0]);
    Vec3 plane = normalised(base.size() > 2 ? cross(edge, base[2] - base[0])
                                            : normal - edge * dot(edge, normal));
    if (dot(plane, normal) < 0) plane = -plane;
    if (dot(plane, normal) < 0.5F) return contact;
    if (base.size() == 2 && std::abs(dot(edge, normalised(face.back() - face[0]))) < 0.99F) {
        return contact;
    }
    for (const Vec3 corner : part_over(face, base, normal)) {
        const float gap = dot(corner - base[0], plane) / dot(plane, normal);
        if (gap <= reach) contact.points.push_back({corner, gap});
    }
    return contact;
}

/// Spreads the one closest point over the faces, so that a prop can rest on them.
PropContact spread_prop_contact(const PropApproach& closest, const PropFace& own,
                                const PropFace& other, float reach) {
    const bool swapped = other.size() < 3 && own.size() > other.size();
    PropContact contact = swapped ? overlap_of_faces(other, own, -closest.normal, reach)
                                  : overlap_of_faces(own, other, closest.normal, reach);
    contact.normal = closest.normal;
    float least_gap = Box::huge;
    for (auto& [offset, gap] : contact.points) {
        if (swapped) offset += closest.normal * gap;
        gap = std::max(gap, closest.spot.gap);
        least_gap = std::min(least_gap, gap);
    }
    if (least_gap > closest.spot.gap + 0.005F) contact.points.push_back(closest.spot);
    return contact;
}

}  // namespace

PropContact contact_between(const PropSolid& first, const PropSolid& second, float reach) {
    const PropSolid own{first.shape, first.half, {}, first.orientation};
    const PropSolid other{second.shape, second.half, second.centre - first.centre,
                          second.orientation};
    if (!own.bounds().grown(reach).overlaps(other.bounds())) return {};
    const auto closest = with_bullet_shape(other, [&](const btConvexShape& shape) {
        return closest_prop_approach(own, shape, bullet_place_of(other));
    });
    if (!closest || closest->spot.gap > reach) return {};
    return spread_prop_contact(*closest, face_towards(own, -closest->normal),
                               face_towards(other, closest->normal), reach);
}

PropContact contact_between(const PropSolid& solid, std::array<Vec3, 3> triangle, float reach) {
    const PropSolid own{solid.shape, solid.half, {}, solid.orientation};
    Vec3 front = normalised(cross(triangle[1] - triangle[0], triangle[2] - triangle[0]));
    if (front == Vec3{}) return {};
    for (Vec3& corner : triangle) corner -= solid.centre;
    if (dot(front, triangle[0]) > 0) front = -front;
    const PropFace base{triangle[0], triangle[1], triangle[2]};
    const PropFace underside = face_towards(own, -front);
    float clearance = Box::huge;
    for (const Vec3 corner : underside) {
        clearance = std::min(clearance, dot(corner - triangle[0], front));
    }
    if (clearance > reach) return {};

    // A prop that is all on one side meets only the face, so it does not trip on a floor's seams.
    const float shallow = std::min(0.03F, own.inner_radius() / 4);
    if (clearance < -shallow) {
        btTriangleShape shape{to_bullet(base[0]), to_bullet(base[1]), to_bullet(base[2])};
        shape.setMargin(0);
        const auto closest = closest_prop_approach(own, shape, placed_at({}));
        if (!closest || closest->spot.gap > reach) return {};
        const bool pulls_through = closest->spot.gap < -shallow && dot(closest->normal, front) < 0;
        if (!pulls_through) {
            return spread_prop_contact(*closest, face_towards(own, -closest->normal), base, reach);
        }
    }
    return overlap_of_faces(underside, base, front, reach);
}

}  // namespace sortie
