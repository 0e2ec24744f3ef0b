#include "shared/level/triangle_tree.hpp"

#include <span>

#include "shared/core/math.hpp"

namespace sortie {
namespace {

/// Bullet lets a ray hit this share of a triangle's size beyond its edge.
constexpr float edge_tolerance = 3e-4F;

struct Item {
    Box box;
    std::uint32_t triangle = 0;
};
using Items = std::span<Item>;

float coordinate(Vec3 v, int axis) {
    return std::array{v.x, v.y, v.z}[axis];
}

float half_area(const Box& box) {
    const Vec3 size = box.size();
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

Box bounds_of(Items items) {
    Box bounds;
    for (const Item& item : items) bounds.include(item.box);
    return bounds;
}

/// Equal slices of the items' centres along one axis.
struct Bins {
    static constexpr int count = 16;

    int axis = 0;
    float start = 0;
    float per_metre = 0;

    int of(const Item& item) const {
        const float offset = (coordinate(item.box.centre(), axis) - start) * per_metre;
        return std::clamp(math::floor_to_int(offset), 0, count - 1);
    }
};

struct Cut {
    Bins bins;
    int first_right_bin = 0;
    float cost = Box::huge;
};

/// A ray meets a box in proportion to its area, so that is the price of each item in it.
Cut cheapest_cut(Items items, const Bins& bins) {
    std::array<Box, Bins::count> boxes;
    std::array<float, Bins::count> counts{};
    for (const Item& item : items) {
        const int bin = bins.of(item);
        boxes[bin].include(item.box);
        ++counts[bin];
    }
    std::array<float, Bins::count> right_costs{};
    Box right;
    float right_count = 0;
    for (int bin = Bins::count - 1; bin > 0; --bin) {
        right.include(boxes[bin]);
        right_count += counts[bin];
        right_costs[bin] = right_count > 0 ? half_area(right) * right_count : Box::huge;
    }
    Cut best;
    Box left;
    float left_count = 0;
    for (int bin = 1; bin < Bins::count; ++bin) {
        left.include(boxes[bin - 1]);
        left_count += counts[bin - 1];
        if (left_count == 0) continue;
        const float cost = half_area(left) * left_count + right_costs[bin];
        if (cost < best.cost) best = {bins, bin, cost};
    }
    return best;
}

/// Reorders two or more items, and says how many form the first part.
std::size_t split(Items items, bool evenly) {
    Box centres;
    for (const Item& item : items) centres.include(item.box.centre());
    Cut best;
    for (int axis = 0; axis < 3 && !evenly; ++axis) {
        const float extent = coordinate(centres.size(), axis);
        if (extent < 1e-6F) continue;
        const Cut cut =
            cheapest_cut(items, {axis, coordinate(centres.min, axis), Bins::count / extent});
        if (cut.cost < best.cost) best = cut;
    }
    if (best.cost == Box::huge) return items.size() / 2;
    const auto is_left = [&](const Item& item) {
        return best.bins.of(item) < best.first_right_bin;
    };
    return items.size() - std::ranges::partition(items, is_left).size();
}

/// A sliver's edges nearly cancel, so its normal needs double precision.
Vec3 normal_of(Vec3 a, Vec3 b, Vec3 c) {
    const auto edge = [&](Vec3 p) {
        return std::array{double{p.x} - a.x, double{p.y} - a.y, double{p.z} - a.z};
    };
    const auto u = edge(b);
    const auto v = edge(c);
    return normalised({static_cast<float>(u[1] * v[2] - u[2] * v[1]),
                       static_cast<float>(u[2] * v[0] - u[0] * v[2]),
                       static_cast<float>(u[0] * v[1] - u[1] * v[0])});
}

}  // namespace

class TriangleTree::Builder {
public:
    explicit Builder(TriangleTree& tree) : tree_(tree) {}

    Item add_triangle(const std::array<Vec3, 3>& corners) {
        Box box;
        for (const Vec3 corner : corners) box.include(corner);
        const float slack = edge_tolerance * length(box.size());
        const Vec3 face = normal_of(corners[0], corners[1], corners[2]);
        Prism& prism = tree_.prisms_.emplace_back();
        const auto set_plane = [&](std::size_t lane, Vec3 normal, float offset) {
            prism.x[lane] = normal.x;
            prism.y[lane] = normal.y;
            prism.z[lane] = normal.z;
            prism.offset[lane] = offset;
        };
        set_plane(0, face, dot(face, corners[0]));
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 outwards = normalised(cross(corners[(i + 1) % 3] - corners[i], face));
            set_plane(i + 1, outwards, dot(outwards, corners[i]) + slack);
        }
        return {box.grown(tree_.skin_ + slack),
                static_cast<std::uint32_t>(tree_.prisms_.size() - 1)};
    }

    std::int32_t add_node(Items items, std::size_t depth) {
        const std::size_t index = tree_.nodes_.size();
        tree_.nodes_.emplace_back();
        Node node{};
        // Even splits quarter the items, so sixteen more levels are enough for any mesh.
        const std::array<Items, 4> parts = quarter(items, depth + 16 >= max_depth);
        for (std::size_t lane = 0; lane < 4; ++lane) {
            const Items part = parts[lane];
            constexpr float far = 1e9F;
            const Box box =
                part.empty() ? Box{{far, far, far}, {-far, -far, -far}} : bounds_of(part);
            for (int axis = 0; axis < 3; ++axis) {
                node.bounds[axis][lane] = coordinate(box.min, axis);
                node.bounds[axis + 3][lane] = coordinate(box.max, axis);
            }
            if (part.size() == 1)
                node.children[lane] = ~static_cast<std::int32_t>(part[0].triangle);
            if (part.size() > 1) node.children[lane] = add_node(part, depth + 1);
        }
        tree_.nodes_[index] = node;
        return static_cast<std::int32_t>(index);
    }

private:
    static std::array<Items, 4> quarter(Items items, bool evenly) {
        std::array<Items, 4> parts{items};
        const auto urgency = [&](Items part) {
            if (part.size() < 2) return -1.0F;
            return evenly ? static_cast<float>(part.size()) : half_area(bounds_of(part));
        };
        for (std::size_t made = 1; made < std::min<std::size_t>(4, items.size()); ++made) {
            Items& largest = *std::ranges::max_element(parts, {}, urgency);
            const std::size_t middle = split(largest, evenly || items.size() <= 4);
            parts[made] = largest.subspan(middle);
            largest = largest.first(middle);
        }
        return parts;
    }

    TriangleTree& tree_;
};

// A prism with no planes lets every sweep pass.
TriangleTree::TriangleTree(std::span<const Box> boxes) : prisms_(boxes.size()), skin_(0.05F) {
    std::vector<Item> items;
    items.reserve(boxes.size());
    for (const Box& box : boxes)
        items.push_back({box.grown(skin_), static_cast<std::uint32_t>(items.size())});
    Builder{*this}.add_node(items, 0);
}

TriangleTree::TriangleTree(const Mesh& mesh) {
    float farthest = 0;
    for (const Vec3 vertex : mesh.vertices) farthest = std::max(farthest, length(vertex));
    skin_ = 0.01F + 2e-6F * farthest;

    Builder builder{*this};
    std::vector<Item> items;
    items.reserve(mesh.triangles.size());
    prisms_.reserve(mesh.triangles.size());
    for (const auto& [a, b, c] : mesh.triangles) {
        items.push_back(
            builder.add_triangle({mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]}));
    }
    builder.add_node(items, 0);
}

}  // namespace sortie
