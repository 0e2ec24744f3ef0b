#include "shared/level/shapes.hpp"

namespace sortie {
namespace {

/// Gives the multiple of `travel` at which a point that starts at `offset` comes within `radius` of
/// the origin. Working back from the closest approach keeps the precision of a long ray.
std::optional<float> entry_of(Vec3 offset, Vec3 travel, float radius) {
    const float speed_squared = length_squared(travel);
    if (speed_squared < 1e-12F) return std::nullopt;
    const float closest = -dot(offset, travel) / speed_squared;
    const float depth_squared = radius * radius - length_squared(offset + travel * closest);
    if (depth_squared < 0 || closest < 0) return std::nullopt;
    return std::max(closest - std::sqrt(depth_squared / speed_squared), 0.0F);
}

}  // namespace

std::optional<float> cast_at(const Capsule& capsule, const Sweep& sweep) {
    const Vec3 offset = sweep.from - capsule.foot;
    const Vec3 travel = sweep.to - sweep.from;
    const float radius = capsule.radius + sweep.radius;
    // It first meets the endless cylinder round the capsule, unless it starts inside that.
    const bool inside = length_squared(flat(offset)) <= radius * radius;
    std::optional<float> entry = inside ? 0 : entry_of(flat(offset), flat(travel), radius);
    if (!entry || *entry > 1) return std::nullopt;

    const float height = offset.y + travel.y * *entry;
    const float on_axis =
        std::max(capsule.radius, std::min(height, capsule.height - capsule.radius));
    if (on_axis == height) return entry;
    const Vec3 from_cap = offset - up(on_axis);
    if (length_squared(from_cap) <= radius * radius) return 0.0F;
    entry = entry_of(from_cap, travel, radius);
    return entry && *entry <= 1 ? entry : std::nullopt;
}

}  // namespace sortie
