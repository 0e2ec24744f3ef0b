#include "shared/core/columns.hpp"

#include "shared/core/error.hpp"

namespace sortie {

std::size_t Column::width() const {
    if (type == "u8" || type == "i8") return 1;
    if (type == "u16" || type == "i16") return 2;
    if (type == "u32" || type == "i32" || type == "f32") return 4;
    if (type == "u64" || type == "i64" || type == "f64") return 8;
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

}  // namespace sortie

namespace sortie::detail {

std::string field_path(const std::string& parent, std::string_view name) {
    return parent.empty() ? std::string{name} : fmt::format("{}.{}", parent, name);
}

void refuse_column(const ColumnTable& table, const std::string& path, std::string_view fault) {
    throw InputError{"saved state has {} in {}", fault, field_path(table.name, path)};
}

const Column* find_column(const ColumnTable& table, const std::string& path,
                          const std::string& type, std::size_t bytes) {
    const Column* column = table.find(path);
    if (!column) return nullptr;
    if (column->type != type) refuse_column(table, path, "a type other than " + type);
    if (column->values.size() != bytes) refuse_column(table, path, "the wrong number of values");
    return column;
}

void check_lengths(const ColumnTable& table, const std::string& path,
                   std::span<const std::uint32_t> lengths, std::size_t longest) {
    std::size_t stored = 0;
    for (const Column& column : table.columns) {
        if (column.name.starts_with(path)) stored += column.values.size();
    }
    std::size_t total = 0;
    for (const std::uint32_t length : lengths) {
        total += length;
        if (length > longest || total > std::min(stored, max_saved_elements)) {
            refuse_column(table, path, "too long a list");
        }
    }
}

}  // namespace sortie::detail
