#include "tools/replays/columns_json.hpp"

#include <bit>
#include <numeric>

#include <fmt/format.h>

#include "shared/core/error.hpp"

namespace sortie {

namespace {

using Meanings = std::map<std::type_index, std::function<Json(std::uint64_t)>>;

template <class T>
Json fraction_of(std::uint64_t bits) {
    const T value{static_cast<decltype(T::raw)>(bits)};
    if constexpr (requires { value.degrees(); }) {
        return value.degrees();
    } else {
        return value.raw * static_cast<double>(T{1}.value());
    }
}

template <class... Fraction>
void add_fractions(Meanings& meanings) {
    (meanings.emplace(typeid(Fraction), fraction_of<Fraction>), ...);
}

Meanings meanings_by_type(const Content* content) {
    Meanings meanings{{typeid(bool), [](std::uint64_t bits) -> Json { return bits != 0; }}};
    add_fractions<Fixed<8>, Fixed<16>, Fixed<128>, Angle, CoarseAngle>(meanings);
    for_each_field<Content>([&]<class Field>(std::string_view /*name*/, Field Content::* member) {
        if constexpr (requires { &Field::definitions; }) {
            using Def = decltype(Field::definitions)::value_type;
            if (!content) return;
            const auto name = [names = &(content->*member).names](std::uint64_t id) {
                return id < names->size() ? Json((*names)[id]) : Json(id);
            };
            meanings[typeid(DefId<Def>)] = name;
            meanings[typeid(MaybeId<Def>)] = [name](std::uint64_t bits) {
                return bits == 0 ? Json{} : name(bits - 1);
            };
        }
    });
    if (!content) return meanings;
    meanings[typeid(Faction)] = [names = faction_names(*content)](std::uint64_t bits) {
        if (bits == 0) return Json{};
        return bits < names.size() ? Json(names[bits]) : Json(bits);
    };
    meanings[typeid(Means)] = [content](std::uint64_t bits) {
        const Means means{static_cast<std::uint16_t>(bits)};
        return bits != 0 && validate_ids(*content, means) ? Json(name_of(means, *content)) : Json{};
    };
    return meanings;
}

Json plain_number(const Column& column, std::uint64_t bits) {
    // The shortest decimal that gives the same float.
    if (column.type == "f32")
        return std::strtod(
            fmt::to_string(std::bit_cast<float>(static_cast<std::uint32_t>(bits))).c_str(),
            nullptr);
    if (column.type == "f64") return std::bit_cast<double>(bits);
    return column.type.starts_with('i') ? Json(static_cast<std::int64_t>(bits)) : Json(bits);
}

[[noreturn]] void refuse_table(const std::string& table) {
    throw InputError{"the columns of its table '{}' do not fit together", table.substr(0, 64)};
}

std::vector<Json> split(std::vector<Json> items, const std::vector<std::size_t>& lengths) {
    std::vector<Json> lists;
    lists.reserve(lengths.size());
    auto next = std::make_move_iterator(items.begin());
    for (const std::size_t length : lengths) {
        const auto first = std::exchange(next, next + static_cast<std::ptrdiff_t>(length));
        lists.emplace_back(Json::array_t(first, next));
    }
    return lists;
}

}  // namespace

/// The columns whose names begin alike.
struct ColumnsJson::Branch {
    std::string name;
    const Column* column = nullptr;
    std::vector<Branch> children;

    void add(std::string_view path, const Column& leaf, const std::string& table) {
        constexpr std::size_t most_children = 256;
        constexpr std::size_t longest_name = 40;
        if (path.empty()) {
            column = &leaf;
            return;
        }
        const std::string_view head = path.substr(0, path.find('.'));
        if (children.empty() || children.back().name != head)
            children.push_back({std::string{head}});
        if (children.size() > most_children || head.size() > longest_name ||
            leaf.name.size() > 6 * longest_name)
            refuse_table(table);
        children.back().add(path.substr(std::min(head.size() + 1, path.size())), leaf, table);
    }

    bool is_list() const {
        return children.size() == 2 && children[0].name == "count" &&
               children[0].column != nullptr && children[1].name == "item";
    }
    bool is_fixed_list() const { return children.size() == 1 && children[0].name == "item"; }
    /// How many values its first column has.
    std::size_t extent() const { return column ? column->size() : children.at(0).extent(); }
};

ColumnsJson::ColumnsJson(const std::vector<ColumnTable>& layout,
                         std::shared_ptr<const Content> content)
    : content_(std::move(content)) {
    const Meanings by_type = meanings_by_type(content_.get());
    for (const ColumnTable& table : layout) {
        for (const Column& column : table.columns) {
            if (const auto known = by_type.find(*column.meaning); known != by_type.end())
                meanings_[{table.name, column.name}] = known->second;
            if (column.labels.empty()) continue;
            meanings_[{table.name, column.name}] = [labels = column.labels](std::uint64_t bits) {
                return bits < labels.size() ? Json(labels[bits]) : Json(bits);
            };
        }
    }
}

std::vector<Json> ColumnsJson::rows(const Branch& branch, const std::string& table,
                                    std::size_t count) const {
    if (count > branch.extent()) refuse_table(table);
    if (const Column* column = branch.column) {
        const auto meaning = meanings_.find({table, column->name});
        std::vector<Json> values(count);
        for (std::size_t row = 0; row < count; ++row)
            values[row] = meaning == meanings_.end() ? plain_number(*column, column->bits(row))
                                                     : meaning->second(column->bits(row));
        return values;
    }
    if (branch.is_list() || branch.is_fixed_list()) {
        std::vector<std::size_t> lengths(count, branch.extent() / std::max<std::size_t>(count, 1));
        for (std::size_t row = 0; branch.is_list() && row < count; ++row)
            lengths[row] = static_cast<std::uint32_t>(branch.children[0].column->bits(row));
        return split(rows(branch.children.back(), table,
                          std::accumulate(lengths.begin(), lengths.end(), std::size_t{0})),
                     lengths);
    }
    std::vector<Json> records(count, Json::object());
    for (const Branch& field : branch.children) {
        std::vector<Json> values = rows(field, table, count);
        for (std::size_t row = 0; row < count; ++row)
            records[row][field.name] = std::move(values[row]);
    }
    return records;
}

Json ColumnsJson::whole(const ColumnTable& table) const {
    if (table.columns.empty()) return nullptr;
    Branch root;
    for (const Column& column : table.columns) root.add(column.name, column, table.name);
    if (root.children.empty() || root.children[0].name != "id" || !root.children[0].is_list())
        return rows(root, table.name, 1).at(0);
    root.children[0] = {"id", root.children[0].children[1].column};
    if (!root.children[0].column) refuse_table(table.name);
    return rows(root, table.name, root.extent());
}

Json ColumnsJson::operator()(const std::vector<ColumnTable>& tables) const {
    constexpr std::size_t most_tables = 1024;
    std::size_t values = 0;
    Json json = Json::object();
    for (const ColumnTable& table : tables) {
        for (const Column& column : table.columns) values += column.size();
        if (values > most_values || tables.size() > most_tables)
            throw InputError{"it has more than the {} values that can be shown at once",
                             most_values};
        json[table.name] = whole(table);
    }
    return json;
}

}  // namespace sortie
