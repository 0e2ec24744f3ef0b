#include "shared/rules/combat/aim/twin_stick.hpp"

#include "shared/level/collision.hpp"
#include "shared/rules/agents/facing.hpp"

namespace sortie {

namespace {

/// The stick's direction in the world, square to the camera's axis.
Vec3 across_screen(const Stick& stick) {
    const Vec3 right = right_of(stick.camera);
    const Vec3 screen_up = cross(right, stick.camera.direction());
    const math::SinCos turn = math::sin_cos(math::radians(stick.direction.degrees()));
    return right * static_cast<float>(turn.sin) + screen_up * static_cast<float>(turn.cos);
}

struct PlaneCut {
    Vec3 point;
    float off_centre = 0;  ///< 0 through the middle of the capsule, 1 at its edge.
};

/// Where the plane through the origin cuts the line between the capsule's two extreme points.
std::optional<PlaneCut> cut_through(const Capsule& shape, Vec3 normal) {
    Vec3 front = shape.foot + up(shape.height - shape.radius);
    Vec3 back = shape.foot + up(shape.radius);
    if (normal.y < 0) std::swap(front, back);
    front += normal * shape.radius;
    back -= normal * shape.radius;
    const float before = dot(front, normal);
    const float behind = dot(back, normal);
    if (before <= 0 || behind >= 0) return std::nullopt;
    const float share = before / (before - behind);
    return PlaneCut{lerp(front, back, share), std::abs(2 * share - 1)};
}

}  // namespace

Aim level_aim(const Stick& stick) {
    constexpr float least_tilt = 0.05F;
    const Vec3 across = across_screen(stick);
    const Vec3 axis = stick.camera.direction();
    return Aim::along(std::abs(axis.y) < least_tilt ? across : across - axis * (across.y / axis.y));
}

Aim twin_stick_aim(const Stick& stick, float range, const AimContext& aim_context) {
    const Vec3 across = across_screen(stick);
    const Vec3 normal = cross(stick.camera.direction(), across);
    std::optional<Vec3> best;
    float best_rank = Box::huge;
    for (const Hitbox& hitbox : aim_context.figures) {
        if (!aim_context.is_foe(hitbox)) continue;
        const Capsule& shape = hitbox.shape;
        const auto cut =
            cut_through({shape.foot - aim_context.eye, shape.radius, shape.height}, normal);
        if (!cut || dot(cut->point, across) <= 0 || length(cut->point) > range) continue;
        const float rank = length(cut->point) * (1 + cut->off_centre);
        if (rank >= best_rank ||
            aim_context.level.blocked(aim_context.eye, aim_context.eye + cut->point))
            continue;
        best = cut->point;
        best_rank = rank;
    }
    return best ? Aim::along(*best) : level_aim(stick);
}

}  // namespace sortie
