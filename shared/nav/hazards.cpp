#include "shared/nav/hazards.hpp"

namespace sortie {

void HazardMap::build() {
    std::ranges::sort(entries_, {},
                      [](const Entry& entry) { return std::pair{entry.order(), entry.added}; });
}

float HazardMap::exposure(Vec3 from, Vec3 to) const {
    const float span = length(flat(to - from));
    if (span < 1e-3F) return 0;
    const Vec3 direction = flat(to - from) / span;
    Box box{from, from};
    box.include(to);

    float metres = 0;
    near(box, [&](const Hazard& hazard) {
        const Vec3 offset = flat(hazard.centre - from);
        const float along = dot(offset, direction);
        const float inside = hazard.radius * hazard.radius - length_squared(offset) + along * along;
        if (inside <= 0) return;
        if (!hazard.is_level_with(lerp(from, to, std::clamp(along / span, 0.0F, 1.0F)).y)) return;
        const float half_chord = std::sqrt(inside);
        metres +=
            std::clamp(along + half_chord, 0.0F, span) - std::clamp(along - half_chord, 0.0F, span);
    });
    return metres;
}

}  // namespace sortie
