#pragma once

#include <algorithm>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#include "shared/core/entity.hpp"
#include "shared/core/prefetch.hpp"

namespace sortie {

/// The part of a Table that does not depend on its rows: their ids, and where each id's row is.
/// Its larger functions are compiled once, and not again for each type of row.
class TableIndex {
public:
    TableIndex();
    TableIndex(const TableIndex& other);
    TableIndex(TableIndex&& other) noexcept;
    TableIndex& operator=(const TableIndex& other);
    TableIndex& operator=(TableIndex&& other) noexcept;
    ~TableIndex();

    std::size_t size() const { return ids_.size(); }
    bool empty() const { return ids_.empty(); }
    std::span<const EntityId> ids() const { return ids_; }
    [[gnu::always_inline]] bool contains(EntityId id) const { return row_of(id) != absent; }

protected:
    static constexpr std::uint32_t absent = ~0U;

    [[gnu::always_inline]] std::uint32_t row_of(EntityId id) const {
        if (id.slot() >= row_by_slot_.size()) return absent;
        const std::uint32_t row = row_by_slot_[id.slot()];
        return row < size() && ids_[row] == id ? row : absent;
    }

    /// Throws std::out_of_range if the id has no row.
    [[gnu::always_inline]] std::uint32_t required_row(EntityId id) const {
        const std::uint32_t row = row_of(id);
        if (row == absent) refuse(id);
        return row;
    }

    /// Gives the id's row. The index grows by one, unless another id had the same slot.
    std::uint32_t add(EntityId id);

    void move_down(std::uint32_t from, std::uint32_t to) {
        ids_[to] = ids_[from];
        row_by_slot_[ids_[to].slot()] = to;
    }

    void prefetch_index(int wave) const { prefetch_owned(wave, ids_, row_by_slot_); }

    void truncate(std::uint32_t count) { ids_.erase(ids_.begin() + count, ids_.end()); }

private:
    [[noreturn]] static void refuse(EntityId id);

    std::vector<EntityId> ids_;
    std::vector<std::uint32_t> row_by_slot_;  // It may be stale for slots with no row.
};

/// At most one row per entity, stored densely and visited in id order.
/// Inserting or erasing moves the rows, so no reference survives it.
template <class T>
class Table : public TableIndex {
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

    Iterator<T> begin() { return {ids().data(), rows_.data()}; }
    Iterator<T> end() { return {ids().data() + size(), nullptr}; }
    Iterator<const T> begin() const { return {ids().data(), rows_.data()}; }
    Iterator<const T> end() const { return {ids().data() + size(), nullptr}; }

    std::span<T> rows() { return rows_; }
    std::span<const T> rows() const { return rows_; }

    const T* find(EntityId id) const {
        const std::uint32_t row = row_of(id);
        return row == absent ? nullptr : &rows_[row];
    }
    T* find(EntityId id) { return const_cast<T*>(std::as_const(*this).find(id)); }

    /// Gives the id's row, which must exist.
    const T& at(EntityId id) const { return rows_[required_row(id)]; }
    T& at(EntityId id) { return rows_[required_row(id)]; }

    /// Gives the id's row, sooner if it is at that index, as in a table with the same ids.
    T& at(EntityId id, std::size_t likely_index) {
        return likely_index < size() && ids()[likely_index] == id ? rows_[likely_index] : at(id);
    }
    const T& at(EntityId id, std::size_t likely_index) const {
        return likely_index < size() && ids()[likely_index] == id ? rows_[likely_index] : at(id);
    }

    /// Replaces any row in the same slot.
    T& insert(EntityId id, T row) {
        const std::uint32_t index = add(id);
        if (rows_.size() < size()) {
            rows_.push_back(std::move(row));
            if (index + 1 == size()) return rows_.back();
            row = std::move(rows_.back());
            std::move_backward(rows_.begin() + index, rows_.end() - 1, rows_.end());
        }
        return rows_[index] = std::move(row);
    }

    /// Replaces all rows with a default one for each id. Their slots must rise.
    void reset(std::span<const EntityId> new_ids) {
        truncate(0);
        for (const EntityId id : new_ids) add(id);
        std::vector<T>(size()).swap(rows_);
    }

    /// Erases each row for which `doomed(id, row)` holds.
    template <class Predicate>
    void erase_if(const Predicate& doomed) {
        std::uint32_t kept = 0;
        for (std::uint32_t i = 0; i < size(); ++i) {
            if (doomed(ids()[i], rows_[i])) continue;
            if (kept != i) {
                move_down(i, kept);
                rows_[kept] = std::move(rows_[i]);
            }
            ++kept;
        }
        truncate(kept);
        while (rows_.size() > kept) rows_.pop_back();
    }

    void erase(EntityId id) {
        if (contains(id)) erase_if([&](EntityId other, const T& /*row*/) { return other == id; });
    }

    void clear() {
        truncate(0);
        rows_.clear();
    }

    void prefetch(int wave) const {
        if (empty()) return;
        prefetch_index(wave);
        prefetch_owned(wave, rows_);
    }

private:
    std::vector<T> rows_;
};

template <class T>
concept EntityTable = std::same_as<T, Table<typename T::Row>>;

}  // namespace sortie
