#include "shared/core/columns.hpp"

#include "shared/core/error.hpp"

namespace sortie::detail {

std::string field_path(const std::string& parent, std::string_view name) {
    return parent.empty() ? std::string{name} : fmt::format("{}.{}", parent, name);
}

void refuse_column(const ColumnTable& table, const std::string& path, std::string_view fault) {
    throw InputError{"saved state has {} in {}", fault, field_path(table.name, path)};
}

const Column* find_column(const ColumnTable& table, const std::string& path,
                          const std::string& type, std::size_t bytes) {
    const auto column = std::ranges::find(table.columns, path, &Column::name);
    if (column == table.columns.end()) return nullptr;
    if (column->type != type) refuse_column(table, path, "a type other than " + type);
    if (column->values.size() != bytes) refuse_column(table, path, "the wrong number of values");
    return &*column;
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
