#include "shared/bake/import/gltf/sheets.hpp"

#include <algorithm>

#include <boost/pending/disjoint_sets.hpp>

#include "shared/bake/geometry.hpp"
#include "shared/core/hash.hpp"

namespace sortie::gltf {
namespace {

/// Exporters split vertices at every crease, so an edge is known by its positions.
std::uint64_t edge_key(Vec3 from, Vec3 to) {
    // Adding zero turns -0 into 0.
    return hash_bytes(
        std::bit_cast<std::array<std::uint8_t, 24>>(std::array{from + Vec3{}, to + Vec3{}}));
}

}  // namespace

Sheets::Sheets(const Mesh& mesh, std::vector<bool> double_sided)
    : double_sided_(std::move(double_sided)) {
    if (std::count(double_sided_.begin(), double_sided_.end(), true) == 0) return;
    using Edge = std::pair<std::uint64_t, std::size_t>;
    const std::size_t count = mesh.triangles.size();
    std::vector<Edge> edges;
    edges.reserve(3 * count);
    for (std::size_t i = 0; i < count; ++i) {
        const auto [a, b, c] = mesh.corners(i);
        for (const std::uint64_t key : {edge_key(a, b), edge_key(b, c), edge_key(c, a)})
            edges.emplace_back(key, i);
    }
    std::ranges::sort(edges);

    // Two faces that are wound alike run along their shared edge in opposite directions.
    boost::disjoint_sets_with_storage<> joined{count};
    for (std::size_t i = 0; i < count; ++i) {
        const auto [a, b, c] = mesh.corners(i);
        for (const std::uint64_t key : {edge_key(b, a), edge_key(c, b), edge_key(a, c)}) {
            const auto twin = std::ranges::lower_bound(edges, key, {}, &Edge::first);
            if (twin != edges.end() && twin->first == key) joined.union_set(i, twin->second);
        }
    }
    for (std::size_t i = 0; i < count; ++i) sheet_of_.push_back(joined.find_set(i));
}

void Sheets::turn_upwards(Mesh& level, UpAxis up_axis) const {
    const std::size_t first = level.triangles.size() - sheet_of_.size();
    const auto facing = [&](std::size_t i) {
        return turned(area_vector(level.corners(first + i)), up_axis);
    };
    // A sheet's balance is negative if over twice as much of it faces down as up.
    std::vector<double> balance(sheet_of_.size());
    for (std::size_t i = 0; i < sheet_of_.size(); ++i) {
        const float rise = facing(i).y;
        balance[sheet_of_[i]] += rise > 0 ? 2 * rise : rise;
    }
    for (std::size_t i = 0; i < sheet_of_.size(); ++i) {
        constexpr float upright = 0.05F;  // A wall keeps its front, which says where the room is.
        if (double_sided_[i] && balance[sheet_of_[i]] < 0 && normalised(facing(i)).y < -upright)
            std::swap(level.triangles[first + i][1], level.triangles[first + i][2]);
    }
}

}  // namespace sortie::gltf
