#pragma once

#include <array>
#include <bit>
#include <vector>

#include "shared/level/baked_level.hpp"
#include "shared/level/shapes.hpp"

namespace sortie {

/// Finds the few triangles that a sweep may touch. It errs only towards "may", so its shape has no
/// effect on any result, and its size follows the number of triangles, not the level's extent.
///
/// Each node holds four boxes, tested at once. Each triangle is then tested as a thin prism.
class TriangleTree {
public:
    explicit TriangleTree(const Mesh& mesh);

    /// Calls `visit(triangle, fraction)`, roughly nearest first, with a fraction before which the
    /// sweep cannot touch that triangle. It returns the fraction beyond which it has no interest.
    template <class Visit>
    void along(const Sweep& sweep, const Visit& visit) const;

private:
    using Float4 = float __attribute__((vector_size(16)));
    using Mask4 = std::int32_t __attribute__((vector_size(16)));

    /// A child is a node's index, or the complement of a triangle's.
    struct Node {
        std::array<Float4, 6> bounds;  // Least x, y, z, then greatest.
        std::array<std::int32_t, 4> children;
    };

    /// The triangle's own plane, then three that face outwards through its edges.
    struct Prism {
        Float4 x, y, z, offset;
    };

    class Builder;
    static constexpr std::size_t max_depth = 40;

    static Float4 all(float value) { return Float4{value, value, value, value}; }
    static Float4 least(Float4 a, Float4 b) { return a < b ? a : b; }
    static Float4 greatest(Float4 a, Float4 b) { return a > b ? a : b; }
    static unsigned lanes_of(Mask4 mask) {
#ifdef __SSE2__
        return __builtin_ia32_movmskps(std::bit_cast<Float4>(mask));
#else
        return (mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8);
#endif
    }

    /// The fraction, no less than `entry`, at which the sweep enters the prism; above 1 if never.
    float enter(const Prism& prism, const Sweep& sweep, float entry) const;

    std::vector<Node> nodes_;
    std::vector<Prism> prisms_;
    float skin_ = 0;  // Covers rounding, here and in the exact tests.
};

inline float TriangleTree::enter(const Prism& prism, const Sweep& sweep, float entry) const {
    const auto heights = [&](Vec3 p) {
        return prism.x * p.x + prism.y * p.y + prism.z * p.z - prism.offset;
    };
    const float reach = sweep.radius + skin_;
    Float4 from = heights(sweep.from);
    Float4 to = heights(sweep.to);
    // Of the triangle's two faces, only the one towards the start can be entered or missed.
    const float side = from[0] < 0 ? -1.0F : 1.0F;
    const float start_behind = -from[0] * side - reach;
    const float end_behind = -to[0] * side - reach;
    from = from * Float4{side, 1, 1, 1} - reach;
    to = to * Float4{side, 1, 1, 1} - reach;
    if (lanes_of((from > 0) & (to > 0)) != 0) return 2;

    const Float4 crossing = from / (from - to);
    const Float4 enters = from > 0 ? crossing : all(entry);
    const Float4 leaves = to > 0 ? crossing : all(1);
    const float first = std::max({entry, enters[0], enters[1], enters[2], enters[3]});
    float last = std::min({leaves[0], leaves[1], leaves[2], leaves[3]});
    if (end_behind > 0) last = std::min(last, start_behind / (start_behind - end_behind));
    return first <= last ? first : 2;
}

template <class Visit>
void TriangleTree::along(const Sweep& sweep, const Visit& visit) const {
    struct Axis {
        std::size_t near, far;
        Float4 near_start, far_start, inverse;
    };
    const auto axis = [&](std::size_t index, float from, float to) {
        constexpr float least_travel = 1e-20F;  // Keeps the inverse finite.
        const float travel = std::abs(to - from) < least_travel ? least_travel : to - from;
        const float lead = travel > 0 ? sweep.radius : -sweep.radius;
        return Axis{travel > 0 ? index : index + 3, travel > 0 ? index + 3 : index,
                    all(from + lead), all(from - lead), all(1 / travel)};
    };
    const std::array axes{axis(0, sweep.from.x, sweep.to.x), axis(1, sweep.from.y, sweep.to.y),
                          axis(2, sweep.from.z, sweep.to.z)};

    struct Pending {
        std::int32_t child;
        float entry;
    };
    std::array<Pending, 3 * max_depth + 4> stack;
    std::size_t depth = 0;
    stack[depth++] = {0, 0};
    float limit = 1;
    while (depth > 0) {
        const Pending next = stack[--depth];
        if (next.entry > limit) continue;
        if (next.child < 0) {
            const auto triangle = static_cast<std::uint32_t>(~next.child);
            const float entry = enter(prisms_[triangle], sweep, next.entry);
            if (entry <= limit) limit = visit(triangle, entry);
            continue;
        }
        const Node& node = nodes_[next.child];
        Float4 entry = all(0);
        Float4 exit = all(limit);
        for (const Axis& a : axes) {
            entry = greatest(entry, (node.bounds[a.near] - a.near_start) * a.inverse);
            exit = least(exit, (node.bounds[a.far] - a.far_start) * a.inverse);
        }
        const std::size_t siblings = depth;
        for (unsigned lanes = lanes_of(entry <= exit); lanes != 0; lanes &= lanes - 1) {
            const int lane = std::countr_zero(lanes);
            std::size_t place = depth++;
            for (; place > siblings && stack[place - 1].entry < entry[lane]; --place) {
                stack[place] = stack[place - 1];
            }
            stack[place] = {node.children[lane], entry[lane]};
        }
    }
}

}  // namespace sortie
