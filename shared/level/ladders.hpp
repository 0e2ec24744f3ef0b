#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "shared/core/math.hpp"
#include "shared/level/baked_level.hpp"
#include "shared/level/collision.hpp"

namespace sortie {

/// An upright ladder: its marker, and what the level's triangles say about its top.
struct Ladder {
    static constexpr float default_height = 3;
    static constexpr float default_half_width = 0.5F;
    static constexpr float greatest_half_width = 2;

    Vec3 foot;
    Vec3 facing;  ///< It is horizontal, and points away from the wall towards the climber.
    float half_width = default_half_width;
    /// Where feet leave it: the higher of its own top and the surface behind that.
    float top = 0;
    std::optional<float> surface_behind;

    /// The point at `height` that is `out` metres in front of it.
    Vec3 at(float out, float height) const { return flat(foot) + facing * out + up(height); }
    /// Returns how far a point is in front of the ladder, which is negative behind it.
    float in_front(Vec3 point) const { return dot(point - foot, facing); }
    float to_side(Vec3 point) const { return std::abs(cross(point - foot, facing).y); }
};

/// The way that a ladder's marker faces.
Vec3 ladder_facing(const Marker& marker);

/// Sorts the ladders as `for_each_ladder_near` needs, in the same order on every machine.
std::vector<Ladder> ladders_of(std::span<const Marker> markers, const Collision& collision);

/// Ladders are sorted into strips across x, and by z within each.
inline std::pair<std::int32_t, float> ladder_order(Vec3 foot) {
    constexpr float strip_width = 8;
    return {math::floor_to_int(foot.x / strip_width), foot.z};
}

/// Calls `visit(index)` for every ladder that may come within `reach`, seen from above.
template <class Visit>
void for_each_ladder_near(std::span<const Ladder> ladders, Vec3 centre, float reach,
                          const Visit& visit) {
    const Box box = Box{centre, centre}.grown(reach + Ladder::greatest_half_width);
    const auto order = [](const Ladder& ladder) { return ladder_order(ladder.foot); };
    const std::int32_t last_strip = ladder_order(box.max).first;
    for (std::int32_t strip = ladder_order(box.min).first; strip <= last_strip; ++strip) {
        auto ladder = std::ranges::lower_bound(ladders, std::pair{strip, box.min.z}, {}, order);
        for (; ladder != ladders.end() && order(*ladder) <= std::pair{strip, box.max.z}; ++ladder) {
            visit(static_cast<std::size_t>(ladder - ladders.begin()));
        }
    }
}

/// All of a level that movement depends on.
struct Terrain {
    const Collision& collision;
    std::span<const Ladder> ladders;
    std::span<const JumpPad> pads;
};

}  // namespace sortie
