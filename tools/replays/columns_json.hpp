#pragma once

#include <functional>
#include <map>
#include <typeindex>
#include <vector>

#include "shared/core/columns.hpp"
#include "shared/core/json.hpp"
#include "shared/rules/content.hpp"

namespace sortie {

/// Turns columns back into rows, going by their names alone, so that it shows all of a file from
/// any release. Where this build has a column of the same name, its numbers are shown as what they
/// mean: metres, degrees, and the names of enums and definitions.
class ColumnsJson {
public:
    static constexpr std::size_t most_values = 1U << 23U;  ///< This limit is for one call.

    /// `layout` is this build's own form of the tables. With no content, definitions are numbers.
    ColumnsJson(const std::vector<ColumnTable>& layout, std::shared_ptr<const Content> content);

    /// An entry for each table. One that is keyed by entity is a list of rows, each with its "id".
    /// Throws InputError.
    Json operator()(const std::vector<ColumnTable>& tables) const;

private:
    using Meaning = std::function<Json(std::uint64_t bits)>;
    struct Branch;

    std::vector<Json> rows(const Branch& branch, const std::string& table, std::size_t count) const;
    Json whole(const ColumnTable& table) const;

    std::shared_ptr<const Content> content_;
    std::map<std::pair<std::string, std::string>, Meaning> meanings_;
};

}  // namespace sortie
