#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "shared/core/fields.hpp"

namespace sortie {

/// A slot and how often it has been used, so that the id of something gone finds nothing.
/// The default id names nothing.
struct EntityId {
    static constexpr unsigned generation_bits = 14;
    static constexpr std::uint32_t last_generation = (1U << generation_bits) - 1;
    static constexpr std::uint32_t slot_limit = 1U << (32 - generation_bits);

    std::uint32_t raw = 0;

    static constexpr EntityId of(std::uint32_t slot, std::uint32_t generation) {
        return {slot << generation_bits | generation};
    }
    constexpr std::uint32_t slot() const { return raw >> generation_bits; }
    constexpr std::uint32_t generation() const { return raw & last_generation; }
    constexpr explicit operator bool() const { return raw != 0; }

    friend constexpr auto operator<=>(EntityId, EntityId) = default;
};

/// Hands out ids. A slot whose generations are spent is retired, so no id is ever given twice.
struct Entities {
    std::uint32_t slots_used = 0;
    std::vector<EntityId> recycled;

    /// Gives a new id, or the null id if every slot is taken.
    EntityId create() {
        if (recycled.empty()) {
            return slots_used < EntityId::slot_limit ? EntityId::of(slots_used++, 1) : EntityId{};
        }
        const EntityId id = recycled.back();
        recycled.pop_back();
        return id;
    }

    void release(EntityId id) {
        if (id.generation() < EntityId::last_generation) recycled.push_back({id.raw + 1});
    }
};
SORTIE_FIELDS(Entities, slots_used, recycled);

}  // namespace sortie
