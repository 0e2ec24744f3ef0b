#pragma once

#include <array>
#include <bit>
#include <span>
#include <vector>

#include "shared/core/entity.hpp"
#include "shared/core/math.hpp"
#include "shared/level/shapes.hpp"

namespace sortie {

/// Something that takes up room.
struct Presence {
    EntityId id;
    Capsule shape;
};

/// Finds what is near a place. The grid wraps round every 128 m, so its size does not depend on
/// the level's; things that far apart share a cell, and the caller's exact test tells them apart.
class PresenceGrid {
public:
    void clear() { by_id_.clear(); }
    /// In id order, and then `build`.
    void add(const Presence& presence) { by_id_.push_back(presence); }
    void build();

    std::span<const Presence> all() const { return by_id_; }

    /// Visits everything whose capsule may come within `reach` of `centre`, seen from above.
    /// The order depends only on what the grid holds.
    template <class Visit>
    void near(Vec3 centre, float reach, const Visit& visit) const {
        const float extent = reach + widest_;
        // Testing a batch before visiting any spares a branch that cannot be predicted.
        const auto offer = [&](const Presence* next, const Presence* end) {
            for (; next != end; next += std::min(end - next, batch)) {
                std::uint32_t found = 0;
                for (std::ptrdiff_t i = 0; i < std::min(end - next, batch); ++i) {
                    const float within = reach + next[i].shape.radius;
                    const Vec3 offset = next[i].shape.foot - centre;
                    found |= static_cast<std::uint32_t>(offset.x * offset.x + offset.z * offset.z <=
                                                        within * within)
                             << i;
                }
                for (; found != 0; found &= found - 1) visit(next[std::countr_zero(found)]);
            }
        };
        if (by_id_.size() <= few || extent >= (side - 2) * cell_size / 2) {
            offer(by_id_.data(), by_id_.data() + by_id_.size());
            return;
        }
        const auto offer_cells = [&](std::uint32_t first, std::uint32_t end) {
            offer(by_cell_.data() + starts_[first], by_cell_.data() + starts_[end]);
        };
        const std::int32_t first_x = column(centre.x - extent);
        const std::int32_t last_x = column(centre.x + extent);
        const std::int32_t last_z = column(centre.z + extent);
        for (std::int32_t z = column(centre.z - extent); z <= last_z; ++z) {
            // A row's cells lie side by side, unless it wraps.
            const std::uint32_t first = cell(first_x, z);
            const std::uint32_t last = cell(last_x, z);
            const std::uint32_t row = cell(0, z);
            offer_cells(first, first <= last ? last + 1 : row + side);
            if (first > last) offer_cells(row, last + 1);
        }
    }

private:
    static constexpr std::uint32_t side = 64;
    static constexpr float cell_size = 2;
    static constexpr std::ptrdiff_t batch = 32;
    static constexpr std::size_t few = 16;  // Quicker to try them all than to sort them.

    static std::int32_t column(float x) { return math::floor_to_int(x / cell_size); }
    static std::uint32_t cell(std::int32_t x, std::int32_t z) {
        return static_cast<std::uint32_t>(z) % side * side + static_cast<std::uint32_t>(x) % side;
    }

    std::vector<Presence> by_id_;
    std::vector<Presence> by_cell_;
    std::vector<std::uint32_t> starts_;
    float widest_ = 0;
};

}  // namespace sortie
