#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "shared/core/lanes.hpp"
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
    /// Makes a tree with these boxes in the place of triangles.
    explicit TriangleTree(std::span<const Box> boxes);

    /// Calls `visit(triangle, fraction)`, roughly nearest first, with a fraction before which the
    /// sweep cannot touch that triangle. It returns the fraction beyond which it has no interest.
    template <class Visit>
    void along(const Sweep& sweep, const Visit& visit) const;

    /// The last of the tests by which `along` picks a triangle.
    bool may_touch(std::uint32_t triangle, const Sweep& sweep) const {
        return enter(prisms_[triangle], sweep, 0) <= 1;
    }

private:
    /// A child is a node's index, or the complement of a triangle's.
    struct alignas(64) Node {
        std::array<Float4, 6> bounds;  // Least x, y, z, then greatest.
        std::array<std::int32_t, 4> children;
    };

    /// The triangle's own plane, then three that face outwards through its edges.
    struct alignas(64) Prism {
        Float4 x, y, z, offset;
    };

    class Builder;
    class Probe;
    static constexpr std::size_t max_depth = 40;

    struct Pending {
        std::int32_t child;
        float entry;
    };

    /// The boxes that were met, and passed over for a nearer one.
    class Backlog {
    public:
        void push(Pending pending) { stack_[size_++] = pending; }

        /// Gives the latest that is entered by `limit`, if there is one.
        bool pop(Pending& next, float limit) {
            while (size_ > 0) {
                next = stack_[--size_];
                if (next.entry <= limit) return true;
            }
            return false;
        }

    private:
        std::array<Pending, 3 * max_depth + 4> stack_;
        std::size_t size_ = 0;
    };

    /// The fraction, no less than `entry`, at which the sweep enters the prism; above 1 if never.
    inline float enter(const Prism& prism, const Sweep& sweep, float entry) const;

    std::vector<Node> nodes_;
    std::vector<Prism> prisms_;
    float skin_ = 0;  // Covers rounding, here and in the exact tests.
};

[[gnu::always_inline]] inline float TriangleTree::enter(const Prism& prism, const Sweep& sweep,
                                                        float entry) const {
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
    const Float4 enters = choose(from > 0, crossing, in_every_lane(entry));
    const Float4 leaves = choose(to > 0, crossing, in_every_lane(1));
    const float first = std::max({entry, enters[0], enters[1], enters[2], enters[3]});
    float last = std::min({leaves[0], leaves[1], leaves[2], leaves[3]});
    if (end_behind > 0) last = std::min(last, start_behind / (start_behind - end_behind));
    return first <= last ? first : 2;
}

/// A sweep, ready to be tested against a node's four boxes.
class TriangleTree::Probe {
public:
    [[gnu::always_inline]] explicit Probe(const Sweep& sweep)
        : axes_{axis(0, sweep.from.x, sweep.to.x, sweep.radius),
                axis(1, sweep.from.y, sweep.to.y, sweep.radius),
                axis(2, sweep.from.z, sweep.to.z, sweep.radius)} {}

    struct Meeting {
        unsigned lanes;
        Float4 entry;
    };

    Meeting meet(const Node& node, float limit) const {
        const auto enters = [&](const Axis& a) {
            return (node.bounds[a.near] - a.near_start) * a.inverse;
        };
        const auto leaves = [&](const Axis& a) {
            return (node.bounds[a.far] - a.far_start) * a.inverse;
        };
        const auto& [x, y, z] = axes_;
        const Float4 entry =
            greatest(greatest(enters(x), enters(y)), greatest(enters(z), in_every_lane(0)));
        const Float4 exit =
            least(least(leaves(x), leaves(y)), least(leaves(z), in_every_lane(limit)));
        return {lanes_of(entry <= exit), entry};
    }

private:
    struct Axis {
        std::size_t near, far;
        Float4 near_start, far_start, inverse;
    };

    [[gnu::always_inline]] static Axis axis(std::size_t index, float from, float to, float radius) {
        constexpr float least_travel = 1e-20F;  // Keeps the inverse finite.
        const float travel = std::abs(to - from) < least_travel ? least_travel : to - from;
        const std::size_t backwards = travel < 0 ? 3 : 0;
        const float lead = std::copysign(radius, travel);
        return {index + backwards, index + 3 - backwards, in_every_lane(from + lead),
                in_every_lane(from - lead), in_every_lane(1 / travel)};
    }

    std::array<Axis, 3> axes_;
};

template <class Visit>
void TriangleTree::along(const Sweep& sweep, const Visit& visit) const {
    const Probe probe{sweep};
    Backlog backlog;
    float limit = 1;
    Pending next{0, 0};
    for (bool more = true; more;) {
        if (next.child < 0) {
            const auto triangle = static_cast<std::uint32_t>(~next.child);
            const float entry = enter(prisms_[triangle], sweep, next.entry);
            if (entry <= limit) limit = visit(triangle, entry);
            more = limit >= 0 && backlog.pop(next, limit);
            continue;
        }
        const Node& node = nodes_[next.child];
        auto [lanes, entry] = probe.meet(node, limit);
        if (lanes == 0) {
            more = backlog.pop(next, limit);
            continue;
        }
        int lane = take_lowest(lanes);
        next = {node.children[lane], entry[lane]};
        while (lanes != 0) {
            lane = take_lowest(lanes);
            Pending other{node.children[lane], entry[lane]};
            if (other.entry < next.entry) std::swap(other, next);
            backlog.push(other);
        }
    }
}

}  // namespace sortie
