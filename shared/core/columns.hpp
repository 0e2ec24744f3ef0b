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
#include "shared/core/fields.hpp"
#include "shared/core/table.hpp"

namespace sortie {

struct Column {
    std::string name;
    std::string type;  ///< "u8", "i32", "f32" and so on.
    Bytes values;

    // What its numbers mean, for printing them. Neither is stored.
    const std::type_info* meaning = nullptr;
    std::span<const std::string_view> labels;  ///< Of an enum.

    /// The bytes in a value. Throws InputError for a type that there is not.
    std::size_t width() const;
    std::size_t size() const { return values.size() / width(); }
    /// A value's bits, with the sign extended if it is an integer that has one.
    std::uint64_t bits(std::size_t row) const;
};

struct ColumnTable {
    std::string name;
    std::vector<Column> columns;

    /// Null if absent.
    const Column* find(std::string_view column) const;
};

/// The most elements that loading gives the lists of one field, all rows together.
inline constexpr std::size_t max_saved_elements = 1U << 22U;

namespace detail {

template <class Number>
std::string column_type() {
    const char* kind = std::is_signed_v<Number> ? "i" : "u";
    return (std::is_floating_point_v<Number> ? "f" : kind) + std::to_string(sizeof(Number) * 8);
}

std::string field_path(const std::string& parent, std::string_view name);
[[noreturn]] void refuse_column(const ColumnTable& table, const std::string& path,
                                std::string_view fault);
/// Null if absent. Throws unless the column has this type and this many bytes.
const Column* find_column(const ColumnTable& table, const std::string& path,
                          const std::string& type, std::size_t bytes);
/// Throws unless the lengths are few enough, and no more than the columns under `path` can fill.
void check_lengths(const ColumnTable& table, const std::string& path,
                   std::span<const std::uint32_t> lengths, std::size_t longest);

template <class Range>
auto pointers_to(Range&& range) {
    std::vector<decltype(&*range.begin())> pointers;
    pointers.reserve(range.size());
    for (auto& element : range) pointers.push_back(&element);
    return pointers;
}

template <class T, class Member>
auto members_of(const std::vector<T*>& rows, Member member) {
    std::vector<decltype(&(rows[0]->*member))> fields;
    fields.reserve(rows.size());
    for (T* row : rows) fields.push_back(&(row->*member));
    return fields;
}

template <class T>
auto elements_of(const std::vector<T*>& lists) {
    std::vector<decltype(lists[0]->data())> elements;
    for (T* list : lists) {
        for (auto& element : *list) elements.push_back(&element);
    }
    return elements;
}

template <class T>
void write_columns(ColumnTable& table, const std::string& path, const std::vector<const T*>& rows) {
    if constexpr (Scalar<T>) {
        Bytes values(rows.size() * sizeof(NumberOf<T>));
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const auto number = to_number(*rows[i]);
            std::memcpy(&values[i * sizeof number], &number, sizeof number);
        }
        table.columns.push_back({path, column_type<NumberOf<T>>(), std::move(values), &typeid(T)});
        if constexpr (std::is_enum_v<T>) table.columns.back().labels = enum_names<T>;
    } else if constexpr (Record<T>) {
        for_each_field<T>([&](std::string_view name, auto member) {
            write_columns(table, field_path(path, name), members_of(rows, member));
        });
    } else if constexpr (FixedList<T>) {
        write_columns(table, field_path(path, "item"), elements_of(rows));
    } else {
        std::vector<std::uint32_t> lengths;
        lengths.reserve(rows.size());
        for (const T* list : rows) lengths.push_back(static_cast<std::uint32_t>(list->size()));
        write_columns(table, field_path(path, "count"), pointers_to(std::as_const(lengths)));
        write_columns(table, field_path(path, "item"), elements_of(rows));
    }
}

template <class T>
void read_columns(const ColumnTable& table, const std::string& path, const std::vector<T*>& rows) {
    if constexpr (Scalar<T>) {
        NumberOf<T> number{};
        const Column* column =
            find_column(table, path, column_type<NumberOf<T>>(), rows.size() * sizeof number);
        for (std::size_t i = 0; column && i < rows.size(); ++i) {
            std::memcpy(&number, &column->values[i * sizeof number], sizeof number);
            if (!from_number(number, *rows[i])) refuse_column(table, path, "a value out of range");
        }
    } else if constexpr (Record<T>) {
        for_each_field<T>([&](std::string_view name, auto member) {
            read_columns(table, field_path(path, name), members_of(rows, member));
        });
    } else if constexpr (FixedList<T>) {
        read_columns(table, field_path(path, "item"), elements_of(rows));
    } else {
        std::vector<std::uint32_t> lengths(rows.size());
        read_columns(table, field_path(path, "count"), pointers_to(lengths));
        check_lengths(table, field_path(path, "item"), lengths, T{}.max_size());
        for (std::size_t i = 0; i < rows.size(); ++i) rows[i]->resize(lengths[i]);
        read_columns(table, field_path(path, "item"), elements_of(rows));
    }
}

template <class T>
void write_table(ColumnTable& table, const T& value) {
    if constexpr (EntityTable<T>) {
        const std::vector<EntityId> ids(value.ids().begin(), value.ids().end());
        write_columns(table, "id", std::vector{&ids});
        write_columns(table, "", pointers_to(value.rows()));
    } else {
        write_columns(table, "", std::vector{&value});
    }
}

template <class T>
void read_table(const ColumnTable& table, T& value) {
    if constexpr (EntityTable<T>) {
        std::vector<EntityId> ids;
        read_columns(table, "id", std::vector{&ids});
        for (const EntityId id : ids) {
            if (!value.empty() && id.slot() <= value.ids().back().slot()) {
                refuse_column(table, "id", "ids out of order");
            }
            value.insert(id, {});
        }
        read_columns(table, "", pointers_to(value.rows()));
    } else {
        read_columns(table, "", std::vector{&value});
    }
}

}  // namespace detail

/// One table for each field of `state`.
template <Record State>
std::vector<ColumnTable> to_columns(const State& state) {
    std::vector<ColumnTable> tables;
    for_each_field<State>([&](std::string_view name, auto member) {
        tables.push_back({std::string{name}, {}});
        detail::write_table(tables.back(), state.*member);
    });
    return tables;
}

/// Throws InputError on a column of the wrong type or length, or a value that its field cannot
/// hold.
template <Record State>
State from_columns(const std::vector<ColumnTable>& tables) {
    State state;
    for_each_field<State>([&](std::string_view name, auto member) {
        const auto table = std::ranges::find(tables, name, &ColumnTable::name);
        if (table != tables.end()) detail::read_table(*table, state.*member);
    });
    return state;
}

}  // namespace sortie
