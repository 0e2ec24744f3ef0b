#include "shared/level/shapes.hpp"

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>

#include "shared/level/bullet.hpp"

namespace sortie {
namespace {

/// Whether the sweep passes the upright cylinder round the capsule. Bullet calls anything within
/// a centimetre a hit, so the cylinder is wider by more than that.
bool comes_near(const Capsule& capsule, const Sweep& sweep) {
    const float reach = sweep.radius + 0.03F;
    if (std::min(sweep.from.y, sweep.to.y) > capsule.foot.y + capsule.height + reach) return false;
    if (std::max(sweep.from.y, sweep.to.y) < capsule.foot.y - reach) return false;
    const Vec3 travel = flat(sweep.to - sweep.from);
    const Vec3 offset = flat(capsule.foot - sweep.from);
    const float nearest =
        std::clamp(dot(offset, travel) / std::max(length_squared(travel), 1e-12F), 0.0F, 1.0F);
    const float width = capsule.radius + reach;
    return length_squared(offset - travel * nearest) <= width * width;
}

}  // namespace

std::optional<float> cast_at(const Capsule& capsule, const Sweep& sweep) {
    if (!comes_near(capsule, sweep)) return std::nullopt;
    if (capsule.distance_to(sweep.from) <= sweep.radius) return 0.0F;

    const btCapsuleShape shape{capsule.radius, capsule.height - 2 * capsule.radius};
    btCollisionObject object;
    const btTransform place = placed_at(capsule.centre());
    const btTransform from = placed_at(sweep.from);
    const btTransform to = placed_at(sweep.to);
    if (sweep.radius == 0) {
        btCollisionWorld::ClosestRayResultCallback result{from.getOrigin(), to.getOrigin()};
        btCollisionWorld::rayTestSingle(from, to, &object, &shape, place, result);
        return result.hasHit() ? std::optional{result.m_closestHitFraction} : std::nullopt;
    }
    const btSphereShape sphere{sweep.radius};
    btCollisionWorld::ClosestConvexResultCallback result{from.getOrigin(), to.getOrigin()};
    btCollisionWorld::objectQuerySingle(&sphere, from, to, &object, &shape, place, result, 0);
    return result.hasHit() ? std::optional{result.m_closestHitFraction} : std::nullopt;
}

}  // namespace sortie
