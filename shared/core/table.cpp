#include "shared/core/table.hpp"

#include <stdexcept>
#include <string>

namespace sortie {

TableIndex::TableIndex() = default;
TableIndex::TableIndex(const TableIndex& other) = default;
TableIndex::TableIndex(TableIndex&& other) noexcept = default;
TableIndex& TableIndex::operator=(const TableIndex& other) = default;
TableIndex& TableIndex::operator=(TableIndex&& other) noexcept = default;
TableIndex::~TableIndex() = default;

void TableIndex::refuse(EntityId id) {
    throw std::out_of_range{"entity " + std::to_string(id.raw) + " lacks a row that it must have"};
}

std::uint32_t TableIndex::add(EntityId id) {
    if (contains(id)) return row_of(id);
    const bool is_last = empty() || ids_.back().slot() < id.slot();
    const auto next =
        is_last ? ids_.end() : std::ranges::lower_bound(ids_, id.slot(), {}, &EntityId::slot);
    const auto row = static_cast<std::uint32_t>(next - ids_.begin());
    if (next != ids_.end() && next->slot() == id.slot()) {
        *next = id;
        return row;
    }
    ids_.insert(next, id);
    if (id.slot() >= row_by_slot_.size()) row_by_slot_.resize(id.slot() + 1, absent);
    for (std::uint32_t i = row; i < size(); ++i) row_by_slot_[ids_[i].slot()] = i;
    return row;
}

}  // namespace sortie
