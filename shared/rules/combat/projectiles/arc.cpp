#include "shared/rules/combat/projectiles/arc.hpp"

namespace sortie {

void aim_arc(Launch& launch, Vec3 offset, float top_speed, float gravity, const ArcDef& arc) {
    const double g = gravity;
    const double reach = length(flat(offset));
    const double rise = offset.y;
    const double top = std::max(rise, 0.0) + arc.height;
    const double upward = std::sqrt(2 * g * top);
    const double onward = reach / (upward / g + std::sqrt(2 * (top - rise) / g));

    // A speed travels coarsely and an angle finely. So the speed is rounded first, upwards, and
    // the pitch is solved for the speed that will really be flown.
    const double wanted = std::ceil(16 * std::sqrt(upward * upward + onward * onward)) / 16;
    launch.speed = Fixed<16>::of(static_cast<float>(std::min<double>(wanted, top_speed)));
    const double squared = static_cast<double>(launch.speed.value()) * launch.speed.value();
    const double slack = squared * squared - g * (g * reach * reach + 2 * rise * squared);

    double pitch = (std::numbers::pi / 2 + math::atan2(rise, reach)) / 2;
    if (slack >= 0) {
        const double high = math::atan2(squared + std::sqrt(slack), g * reach);
        const double low = math::atan2(squared - std::sqrt(slack), g * reach);
        pitch = math::atan2(upward, onward) >= (high + low) / 2 ? high : low;
    }
    launch.aim.pitch = Angle::of(math::degrees(pitch));
}

}  // namespace sortie
