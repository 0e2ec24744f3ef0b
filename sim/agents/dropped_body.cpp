#include "sim/agents/dropped_body.hpp"

#include "shared/level/collision.hpp"

namespace sortie {

void DroppedBody::fall(const Collision& level, const MatchRules& rules) {
    constexpr float least_floor_normal = 0.6F;
    if (resting) return;
    const float seconds = rules.tick_seconds();
    velocity = limited(velocity - up(rules.gravity * seconds), max_speed);
    const Vec3 stride = velocity * seconds;
    const Sweep ahead{position, position + stride + normalised(stride) * radius};
    const std::optional<Hit> hit = level.cast(ahead);
    if (!hit) {
        position += stride;
        return;
    }
    velocity -= hit->normal * dot(velocity, hit->normal);
    if (hit->normal.y < least_floor_normal) return;
    // Back along the way that it came, which is known to be clear.
    const float clear = std::max(hit->fraction - radius / distance(ahead.from, ahead.to), 0.0F);
    *this = {.position = ahead.at(clear), .resting = true};
}

}  // namespace sortie
