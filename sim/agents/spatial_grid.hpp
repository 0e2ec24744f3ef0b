#pragma once

#include <array>
#include <span>
#include <vector>

#include "shared/core/entity.hpp"
#include "shared/core/lanes.hpp"
#include "shared/core/math.hpp"
#include "shared/core/prefetch.hpp"
#include "shared/level/shapes.hpp"

namespace sortie {

/// Something that takes up room.
struct BroadphaseProxy {
    EntityId id;
    Capsule shape;
};

/// Finds what is near a place. The grid wraps round, so its size follows what it holds and not the
/// level. Things far apart may share a cell.
class SpatialGrid {
public:
    void clear() { by_id_.clear(); }
    /// In id order, and then `build`.
    void add(const BroadphaseProxy& proxy) { by_id_.push_back(proxy); }
    void build();
    /// Tells whether it held nothing when it was last built, and still holds nothing.
    bool is_built_empty() const { return by_id_.empty() && by_cell_.empty(); }

    std::span<const BroadphaseProxy> all() const { return by_id_; }

    /// Visits everything whose capsule may come within `reach` of `centre`, seen from above.
    /// The order depends only on what the grid holds.
    template <class Visit>
    void near(Vec3 centre, float reach, const Visit& visit) const {
        const float extent = reach + widest_;
        const auto is_near = [&](std::size_t i) {
            const Float4 within = reach + load_four(&radius_[i]);
            const Float4 x = load_four(&x_[i]) - centre.x;
            const Float4 z = load_four(&z_[i]) - centre.z;
            return x * x + z * z <= within * within;
        };
        const auto offer_cells = [&](std::uint32_t first, std::uint32_t end) {
            for_each_passing(starts_[first], starts_[end], is_near,
                             [&](std::size_t i) { visit(by_cell_[i]); });
        };
        if (extent >= (static_cast<float>(side_) - 2) * cell_size / 2) {
            offer_cells(0, side_ * side_);
            return;
        }
        const std::int32_t first_x = column(centre.x - extent);
        const std::int32_t last_x = column(centre.x + extent);
        const std::int32_t last_z = column(centre.z + extent);
        for (std::int32_t z = column(centre.z - extent); z <= last_z; ++z) {
            // A row's cells lie side by side, unless it wraps.
            const std::uint32_t first = cell(first_x, z);
            const std::uint32_t last = cell(last_x, z);
            const std::uint32_t row = cell(0, z);
            offer_cells(first, first <= last ? last + 1 : row + side_);
            if (first > last) offer_cells(row, last + 1);
        }
    }

    void prefetch(int wave) const {
        prefetch_owned(wave, by_id_, by_cell_, x_, z_, radius_, starts_);
    }

private:
    static constexpr float cell_size = 2;

    static std::int32_t column(float x) { return math::floor_to_int(x / cell_size); }
    std::uint32_t cell(std::int32_t x, std::int32_t z) const {
        return (static_cast<std::uint32_t>(z) & (side_ - 1)) * side_ +
               (static_cast<std::uint32_t>(x) & (side_ - 1));
    }

    std::vector<BroadphaseProxy> by_id_;
    std::vector<BroadphaseProxy> by_cell_;
    std::vector<float> x_, z_, radius_;  // By cell, and padded.
    std::vector<std::uint32_t> starts_{0, 0};
    std::uint32_t side_ = 1;  // A power of two.
    float widest_ = 0;
};

}  // namespace sortie
