#include "sim/agents/spatial_grid.hpp"

#include <numeric>

namespace sortie {

namespace {

/// Clearing the cells must not cost more than they save. The side sets the order in which
/// neighbours are met, so changing these numbers changes the rules.
std::uint32_t side_for(std::size_t count) {
    if (count <= 32) return 1;
    return count <= 256 ? 16 : 64;
}

}  // namespace

void SpatialGrid::build() {
    const std::size_t count = by_id_.size();
    side_ = side_for(count);
    const auto cell_of = [&](const BroadphaseProxy& proxy) {
        return cell(column(proxy.shape.foot.x), column(proxy.shape.foot.z));
    };
    // A counting sort. Placing the items moves each cell's end back to its start.
    starts_.assign(side_ * side_ + 1, 0);
    widest_ = 0;
    for (const BroadphaseProxy& proxy : by_id_) {
        ++starts_[cell_of(proxy)];
        widest_ = std::max(widest_, proxy.shape.radius);
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    by_cell_.resize(count);
    for (auto* array : {&x_, &z_, &radius_}) array->resize(count + 3);
    for (std::size_t i = count; i-- > 0;) {
        const BroadphaseProxy& proxy = by_id_[i];
        const std::uint32_t place = --starts_[cell_of(proxy)];
        by_cell_[place] = proxy;
        x_[place] = proxy.shape.foot.x;
        z_[place] = proxy.shape.foot.z;
        radius_[place] = proxy.shape.radius;
    }
}

}  // namespace sortie
