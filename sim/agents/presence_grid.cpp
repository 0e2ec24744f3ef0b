#include "sim/agents/presence_grid.hpp"

#include <numeric>

namespace sortie {

void PresenceGrid::build() {
    if (by_id_.size() <= few) return;
    const auto cell_of = [](const Presence& presence) {
        return cell(column(presence.shape.foot.x), column(presence.shape.foot.z));
    };
    // A counting sort. Placing the items moves each cell's end back to its start.
    starts_.assign(side * side + 1, 0);
    widest_ = 0;
    for (const Presence& presence : by_id_) {
        ++starts_[cell_of(presence)];
        widest_ = std::max(widest_, presence.shape.radius);
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    by_cell_.resize(by_id_.size());
    for (std::size_t i = by_id_.size(); i-- > 0;) {
        by_cell_[--starts_[cell_of(by_id_[i])]] = by_id_[i];
    }
}

}  // namespace sortie
