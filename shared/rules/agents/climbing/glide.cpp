#include "shared/rules/agents/climbing/glide.hpp"

namespace sortie {

bool Glide::advance(Vec3& position, float metres) {
    travelled = std::max(travelled, 0.0F) + metres;
    const float first = distance(from, corner);
    const float second = distance(corner, to);
    if (travelled < first) {
        position = lerp(from, corner, travelled / first);
    } else if (travelled - first < second) {
        position = lerp(corner, to, (travelled - first) / second);
    } else {
        position = to;
        return true;
    }
    return false;
}

bool Glide::is_near(Vec3 position) const {
    constexpr float longest = 40;
    const Box room = Box{position, position}.grown(longest);
    return room.contains(from) && room.contains(corner) && room.contains(to);
}

bool has_way(Vec3 from, Vec3 to, const BodyDef& def, const Collision& level, float girth) {
    // Walking may leave a body this deep in a wall, and it must be able to start from there.
    constexpr float brushing = 0.01F;
    const float radius = def.radius * girth;
    // No piece is long enough to carry the capsule's axis across a wall.
    const int pieces = 1 + math::floor_to_int(distance(from, to) / (radius / 2));
    for (int piece = 1; piece <= pieces; ++piece) {
        const Vec3 foot = lerp(from, to, static_cast<float>(piece) / static_cast<float>(pieces));
        const Capsule capsule{foot + up(def.step_height), radius, def.height - def.step_height};
        if (level.deepest_contact(capsule).value_or(Contact{}).depth > brushing) return false;
    }
    return true;
}

}  // namespace sortie
