#include "shared/core/columns.hpp"

#include "shared/core/error.hpp"

namespace sortie {

namespace {

std::string field_path(const std::string& parent, std::string_view name) {
    std::string path;
    path.reserve(parent.size() + 1 + name.size());
    if (!parent.empty()) (path += parent) += '.';
    path += name;
    return path;
}

/// The same field of many rows. Byte is const for saving, and mutable for loading.
template <class Byte>
struct Cells {
    const Descriptor& type;
    std::span<Byte* const> rows;
    std::ptrdiff_t offset = 0;

    Byte* operator[](std::size_t row) const { return rows[row] + offset; }

    Cells field(const FieldDescriptor& which) const {
        return {*which.type, rows, rows.empty() ? 0 : which.locate((*this)[0]) - rows[0]};
    }

    /// Gives the address of each element of each row, in order.
    std::vector<Byte*> elements() const {
        std::vector<Byte*> all;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const auto [first, count] = type.elements((*this)[row]);
            // The elements are as mutable as the container that owns them.
            auto* element = const_cast<Byte*>(static_cast<const std::byte*>(first));
            for (std::size_t i = 0; i < count; ++i) all.push_back(element + i * type.element->size);
        }
        return all;
    }
};

using SavedCells = Cells<const std::byte>;
using LoadedCells = Cells<std::byte>;

template <class Number>
Bytes pack_numbers(const SavedCells& cells) {
    Bytes values(cells.rows.size() * sizeof(Number));
    std::uint8_t* next = values.data();
    for (const std::ptrdiff_t offset = cells.offset; const std::byte* row : cells.rows)
        std::memcpy(std::exchange(next, next + sizeof(Number)), row + offset, sizeof(Number));
    return values;
}

Bytes pack_scalars(const SavedCells& cells) {
    switch (cells.type.size) {
        case 1: return pack_numbers<std::uint8_t>(cells);
        case 2: return pack_numbers<std::uint16_t>(cells);
        case 4: return pack_numbers<std::uint32_t>(cells);
        default: return pack_numbers<std::uint64_t>(cells);
    }
}

Column column_of(std::string path, const Descriptor& type, Bytes values) {
    return {std::move(path), std::string{type.number_type}, std::move(values), type.cpp_type,
            type.labels};
}

void save_cells(ColumnTable& table, std::string path, const SavedCells& cells) {
    const Descriptor& type = cells.type;
    if (type.kind == Descriptor::Kind::scalar) {
        table.columns.push_back(column_of(std::move(path), type, pack_scalars(cells)));
        return;
    }
    for (const FieldDescriptor& field : type.fields)
        save_cells(table, field_path(path, field.name), cells.field(field));
    if (type.kind == Descriptor::Kind::list) {
        Bytes lengths(cells.rows.size() * sizeof(std::uint32_t));
        for (std::size_t row = 0; row < cells.rows.size(); ++row) {
            const auto length = static_cast<std::uint32_t>(type.elements(cells[row]).count);
            std::memcpy(&lengths[row * sizeof length], &length, sizeof length);
        }
        table.columns.push_back(
            column_of(field_path(path, "count"), descriptor_of<std::uint32_t>, std::move(lengths)));
    }
    if (type.element)
        save_cells(table, field_path(path, "item"), {*type.element, cells.elements()});
}

void save_value(ColumnTable& table, const std::string& path, AnyValue value) {
    const std::array row{static_cast<const std::byte*>(value.address)};
    const SavedCells cells{*value.type, row};
    if (value.type->kind != Descriptor::Kind::table) {
        save_cells(table, path, cells);
        return;
    }
    const std::span<const EntityId> ids = value.type->ids(value.address);
    save_value(table, field_path(path, "id"), AnyValue::of(std::vector(ids.begin(), ids.end())));
    save_cells(table, path, {*value.type->element, cells.elements()});
}

/// Fills values from one table's columns.
struct ColumnLoader {
    const ColumnTable& table;

    [[noreturn]] void refuse(const std::string& path, std::string_view fault) const {
        throw InputError{"saved state has {} in {}", fault, field_path(table.name, path)};
    }

    void load_scalars(const std::string& path, const LoadedCells& cells) const {
        const Descriptor& type = cells.type;
        const Column* column = table.find(path);
        if (!column) return;
        // A field may have grown since the file was written.
        const bool widens = column->type.starts_with('u') && type.number_type.starts_with('u') &&
                            column->width() < type.size;
        if (column->type != type.number_type && !widens)
            refuse(path, fmt::format("a type other than {}", type.number_type));
        if (column->values.size() != cells.rows.size() * column->width())
            refuse(path, "the wrong number of values");
        for (std::size_t row = 0; row < cells.rows.size(); ++row) {
            const std::uint64_t wide = widens ? column->bits(row) : 0;
            const void* number =
                widens ? static_cast<const void*>(&wide) : &column->values[row * type.size];
            if (!type.assign(cells[row], number)) refuse(path, "a value out of range");
        }
    }

    /// No list may be longer than its columns could fill, so a small file takes little memory.
    void resize_lists(const std::string& path, const LoadedCells& cells) const {
        std::vector<std::uint32_t> lengths(cells.rows.size());
        std::vector<std::byte*> rows;
        rows.reserve(lengths.size());
        for (std::uint32_t& length : lengths) rows.push_back(reinterpret_cast<std::byte*>(&length));
        load_scalars(field_path(path, "count"), {descriptor_of<std::uint32_t>, rows});

        const std::string items = field_path(path, "item");
        std::size_t stored = 0;
        for (const Column& column : table.columns) {
            if (column.name.starts_with(items)) stored += column.values.size();
        }
        const std::size_t longest = cells.type.max_count();
        std::size_t total = 0;
        for (std::size_t row = 0; row < lengths.size(); ++row) {
            total += lengths[row];
            if (lengths[row] > longest || total > std::min(stored, max_saved_elements))
                refuse(items, "too long a list");
            cells.type.reset_list(cells[row], lengths[row]);
        }
    }

    void load_cells(const std::string& path, const LoadedCells& cells) const {
        const Descriptor& type = cells.type;
        if (type.kind == Descriptor::Kind::scalar) load_scalars(path, cells);
        for (const FieldDescriptor& field : type.fields)
            load_cells(field_path(path, field.name), cells.field(field));
        if (type.kind == Descriptor::Kind::list) resize_lists(path, cells);
        if (type.element) load_cells(field_path(path, "item"), {*type.element, cells.elements()});
    }

    void load_value(const std::string& path, const LoadedCells& one) const {
        if (one.type.kind != Descriptor::Kind::table) {
            load_cells(path, one);
            return;
        }
        std::vector<EntityId> ids;
        const std::array row{reinterpret_cast<std::byte*>(&ids)};
        load_cells("id", {descriptor_of<std::vector<EntityId>>, row});
        for (std::size_t i = 1; i < ids.size(); ++i) {
            if (ids[i].slot() <= ids[i - 1].slot()) refuse("id", "ids out of order");
        }
        one.type.reset_table(one[0], ids);
        load_cells(path, {*one.type.element, one.elements()});
    }
};

}  // namespace

std::size_t Column::width() const {
    const std::string_view code = type;
    if (code == "u8" || code == "i8") return 1;
    if (code == "u16" || code == "i16") return 2;
    if (code == "u32" || code == "i32" || code == "f32") return 4;
    if (code == "u64" || code == "i64" || code == "f64") return 8;
    throw InputError{"saved state has a column of the unknown type '{}'", type.substr(0, 16)};
}

std::uint64_t Column::bits(std::size_t row) const {
    const std::size_t bytes = width();
    std::uint64_t value = 0;
    std::memcpy(&value, &values.at(row * bytes + bytes - 1) - (bytes - 1), bytes);
    const bool negative = type.starts_with('i') && bytes < 8 && value >> (8 * bytes - 1) != 0;
    return negative ? value | ~std::uint64_t{0} << (8 * bytes) : value;
}

const Column* ColumnTable::find(std::string_view column) const {
    const auto found = std::ranges::find(columns, column, &Column::name);
    return found == columns.end() ? nullptr : &*found;
}

void add_columns(ColumnTable& table, const std::string& path, const Descriptor& type,
                 std::span<const std::byte* const> rows) {
    save_cells(table, path, {type, rows});
}

ColumnTable to_column_table(std::string_view name, AnyValue value) {
    ColumnTable table{std::string{name}, {}};
    save_value(table, "", value);
    return table;
}

std::vector<ColumnTable> to_columns(AnyValue state) {
    std::vector<ColumnTable> tables;
    tables.reserve(state.type->fields.size());
    for (const FieldDescriptor& field : state.type->fields)
        tables.push_back(to_column_table(field.name, state.field(field)));
    return tables;
}

void read_columns(const std::vector<ColumnTable>& tables, const Descriptor& type, void* state) {
    const std::array row{static_cast<std::byte*>(state)};
    for (const FieldDescriptor& field : type.fields) {
        const auto table = std::ranges::find(tables, field.name, &ColumnTable::name);
        if (table != tables.end())
            ColumnLoader{*table}.load_value("", LoadedCells{type, row}.field(field));
    }
}

}  // namespace sortie
