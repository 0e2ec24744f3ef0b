#include "shared/level/ladders.hpp"

namespace sortie {
namespace {

std::optional<float> surface_behind(const Ladder& ladder, const Collision& collision) {
    constexpr float depth = 0.6F;
    constexpr float highest_above_top = 1.5F;
    constexpr float lowest_above_foot = 0.1F;
    const Sweep probe{ladder.at(-depth, ladder.top + highest_above_top),
                      ladder.at(-depth, ladder.foot.y + lowest_above_foot)};
    const std::optional<Hit> hit = collision.cast(probe);
    return hit ? std::optional{probe.at(hit->fraction).y} : std::nullopt;
}

Ladder ladder_of(const Marker& marker, const Collision& collision) {
    Ladder ladder{.foot = marker.position, .facing = ladder_facing(marker)};
    if (marker.radius > 0) ladder.half_width = std::min(marker.radius, Ladder::greatest_half_width);
    ladder.top = ladder.foot.y + (marker.height > 0 ? marker.height : Ladder::default_height);
    ladder.surface_behind = surface_behind(ladder, collision);
    ladder.top = std::max(ladder.top, ladder.surface_behind.value_or(ladder.top));
    return ladder;
}

}  // namespace

Vec3 ladder_facing(const Marker& marker) {
    const math::SinCos yaw = math::sin_cos(math::radians(marker.yaw));
    return {static_cast<float>(yaw.sin), 0, static_cast<float>(yaw.cos)};
}

std::vector<Ladder> ladders_of(std::span<const Marker> markers, const Collision& collision) {
    std::vector<std::size_t> order;
    for (std::size_t i = 0; i < markers.size(); ++i) {
        if (markers[i].kind == "ladder") order.push_back(i);
    }
    std::ranges::sort(
        order, {}, [&](std::size_t i) { return std::pair{ladder_order(markers[i].position), i}; });
    std::vector<Ladder> ladders;
    ladders.reserve(order.size());
    for (const std::size_t i : order) ladders.push_back(ladder_of(markers[i], collision));
    return ladders;
}

}  // namespace sortie
