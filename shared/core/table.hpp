#pragma once

#include <algorithm>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#include "shared/core/entity.hpp"

namespace sortie {

/// At most one row per entity, stored densely and visited in id order.
/// Inserting or erasing moves the rows, so no reference survives it.
template <class T>
class Table {
public:
    using Row = T;

    template <class Value>
    struct Iterator {
        const EntityId* id;
        Value* row;

        std::pair<EntityId, Value&> operator*() const { return {*id, *row}; }
        Iterator& operator++() {
            ++id;
            ++row;
            return *this;
        }
        bool operator==(const Iterator& other) const { return id == other.id; }
    };

    Iterator<T> begin() { return {ids_.data(), rows_.data()}; }
    Iterator<T> end() { return {ids_.data() + size(), nullptr}; }
    Iterator<const T> begin() const { return {ids_.data(), rows_.data()}; }
    Iterator<const T> end() const { return {ids_.data() + size(), nullptr}; }

    std::size_t size() const { return ids_.size(); }
    bool empty() const { return ids_.empty(); }
    std::span<const EntityId> ids() const { return ids_; }
    std::span<T> rows() { return rows_; }
    std::span<const T> rows() const { return rows_; }

    bool contains(EntityId id) const { return row_of(id) != absent; }
    const T* find(EntityId id) const { return contains(id) ? &rows_[row_of(id)] : nullptr; }
    T* find(EntityId id) { return contains(id) ? &rows_[row_of(id)] : nullptr; }

    /// For a row that must be there.
    const T& at(EntityId id) const { return rows_.at(row_of(id)); }
    T& at(EntityId id) { return rows_.at(row_of(id)); }

    /// Replaces any row in the same slot.
    T& insert(EntityId id, T row) {
        const auto place = std::ranges::lower_bound(ids_, id.slot(), {}, &EntityId::slot);
        const auto index = place - ids_.begin();
        if (place != ids_.end() && place->slot() == id.slot()) {
            *place = id;
            return rows_[index] = std::move(row);
        }
        ids_.insert(place, id);
        rows_.insert(rows_.begin() + index, std::move(row));
        if (id.slot() >= row_by_slot_.size()) row_by_slot_.resize(id.slot() + 1, absent);
        for (auto i = static_cast<std::uint32_t>(index); i < size(); ++i) {
            row_by_slot_[ids_[i].slot()] = i;
        }
        return rows_[index];
    }

    /// Erases each row for which `doomed(id, row)` holds.
    template <class Predicate>
    void erase_if(const Predicate& doomed) {
        std::uint32_t kept = 0;
        for (std::uint32_t i = 0; i < size(); ++i) {
            if (doomed(ids_[i], rows_[i])) continue;
            if (kept != i) {
                ids_[kept] = ids_[i];
                rows_[kept] = std::move(rows_[i]);
                row_by_slot_[ids_[kept].slot()] = kept;
            }
            ++kept;
        }
        ids_.resize(kept);
        rows_.resize(kept);
    }

    void erase(EntityId id) {
        if (contains(id)) erase_if([&](EntityId other, const T& /*row*/) { return other == id; });
    }

    void clear() {
        ids_.clear();
        rows_.clear();
    }

private:
    static constexpr std::uint32_t absent = ~0U;

    std::uint32_t row_of(EntityId id) const {
        if (id.slot() >= row_by_slot_.size()) return absent;
        const std::uint32_t row = row_by_slot_[id.slot()];
        return row < size() && ids_[row] == id ? row : absent;
    }

    std::vector<EntityId> ids_;
    std::vector<T> rows_;
    std::vector<std::uint32_t> row_by_slot_;  // May be stale for slots with no row.
};

template <class T>
concept EntityTable = std::same_as<T, Table<typename T::Row>>;

}  // namespace sortie
