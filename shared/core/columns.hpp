#pragma once

// State as named tables of named, typed columns: the form in which it is saved. Loading goes by
// name, so a field that a file lacks keeps its default.
//
// A column holds one scalar field of every row, as in `position.x`. A list adds a column of
// lengths, `name.count`, and its elements follow each other in the columns under `name.item`.

#include <cstring>
#include <string>
#include <typeinfo>
#include <vector>

#include "shared/core/bytes.hpp"
#include "shared/core/descriptor.hpp"

namespace sortie {

struct Column {
    std::string name;
    std::string type;  ///< It is "u8", "i32", "f32" or the like.
    Bytes values;

    // These two say what the numbers mean, for printing them. Neither is stored.
    const std::type_info* meaning = nullptr;
    std::span<const std::string_view> labels;  ///< An enum has a name for each value.

    /// Gives the size of one value in bytes. Throws InputError if the type is unknown.
    std::size_t width() const;
    std::size_t size() const { return values.size() / width(); }
    /// Gives a value's bits, sign-extended if it is a signed integer.
    std::uint64_t bits(std::size_t row) const;
};

struct ColumnTable {
    std::string name;
    std::vector<Column> columns;

    /// Gives null if there is no such column.
    const Column* find(std::string_view column) const;
};

/// The most elements that loading gives the lists of one field, all rows together.
inline constexpr std::size_t max_saved_elements = 1U << 22U;

/// Adds the columns of some rows of one type, with names that begin with `path`.
void add_columns(ColumnTable& table, const std::string& path, const Descriptor& type,
                 std::span<const std::byte* const> rows);

/// Gives a table's ids and rows as columns, or any other value as a single row.
ColumnTable to_column_table(std::string_view name, AnyValue value);

/// Gives one table for each field of a record.
std::vector<ColumnTable> to_columns(AnyValue state);

/// Fills a default record. Throws InputError on a column of the wrong type or length, or a value
/// that its field cannot hold.
void read_columns(const std::vector<ColumnTable>& tables, const Descriptor& type, void* state);

template <Record State>
std::vector<ColumnTable> to_columns(const State& state) {
    return to_columns(AnyValue::of(state));
}

/// Throws as read_columns does.
template <Record State>
State from_columns(const std::vector<ColumnTable>& tables) {
    State state;
    read_columns(tables, descriptor_of<State>, &state);
    return state;
}

}  // namespace sortie
