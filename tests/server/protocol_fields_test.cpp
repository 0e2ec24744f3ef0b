// Writes docs/protocol-fields.md from the structs that the coders walk, so that it cannot go stale.

#include <cstdlib>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "shared/core/files.hpp"
#include "shared/net/replication/slots.hpp"
#include "shared/rules/agents/intent.hpp"
#include "shared/rules/content.hpp"
#include "shared/rules/replication.hpp"
#include "shared/rules/version.hpp"

namespace sortie::testing {
namespace {

template <class T>
std::string wire_type() {
    if constexpr (std::same_as<T, bool>) {
        return "bool";
    } else {
        using Number = NumberOf<T>;
        const char integer = std::is_signed_v<Number> ? 'i' : 'u';
        return fmt::format("{}{}", std::floating_point<Number> ? 'f' : integer, 8 * sizeof(Number));
    }
}

template <class T>
std::string meaning_of(T /*value*/) {
    std::string values;
    if constexpr (std::is_enum_v<T>) {
        for (std::size_t i = 0; i < enum_names<T>.size(); ++i) {
            values += fmt::format("{}{} `{}`", i > 0 ? ", " : "", i, enum_names<T>[i]);
        }
    }
    return values;
}

template <int Steps>
std::string meaning_of(Fixed<Steps> /*value*/) {
    return fmt::format("In steps of 1/{}", Steps);
}

template <class Raw>
std::string meaning_of(Turn<Raw> /*value*/) {
    return fmt::format("In steps of 1/{} of a turn", 1U << (8 * sizeof(Raw)));
}

std::string meaning_of(EntityId /*value*/) {
    return "An entity's id";
}

template <class Def>
std::string meaning_of(DefId<Def> /*value*/) {
    std::string meaning = "An index";
    for_each_field<Content>([&]<class Field>(std::string_view name, Field Content::* /*member*/) {
        if (std::same_as<Field, Catalogue<Def>>) meaning += fmt::format(" into `[{}]`", name);
    });
    return meaning;
}

/// The table's rows for `value`, which holds the defaults, and for all that is inside it.
template <class T>
std::string field_rows(const std::string& path, const T& value) {
    if constexpr (Scalar<T>) {
        return fmt::format("| `{}` | {} | {} | {} |\n", path, wire_type<T>(), +to_number(value),
                           meaning_of(value));
    } else {
        std::string rows = path.empty() ? ""
                                        : fmt::format("| `{}` | {} | | |\n", path,
                                                      Sequence<T> ? "list" : "record");
        const auto add = [&](std::string_view name, const auto& field) {
            rows += field_rows(fmt::format("{}{}{}", path, path.empty() ? "" : ".", name), field);
        };
        if constexpr (Record<T>) {
            for_each_field<T>(
                [&](std::string_view name, auto member) { add(name, value.*member); });
        } else if constexpr (Sequence<T>) {
            add("item", typename T::value_type{});
        } else {
            for (std::size_t i = 0; i < std::tuple_size_v<T>; ++i) add(std::to_string(i), value[i]);
        }
        return rows;
    }
}

template <Record T>
std::string field_section(const std::string& title) {
    return fmt::format("\n## {}\n\n| Field | Type | Default | Values |\n|---|---|---|---|\n{}",
                       title, field_rows("", T{}));
}

std::string fields_page() {
    std::string page = fmt::format(R"(# Protocol fields

The records that [the protocol](protocol.md) packs into bits, under rules version {}. Sections and
fields are in wire order. Each section is one record. `a.b` is the field `b` of the record `a`, and
an array is a record whose fields are numbered. A list has any number of its `item`. A default is given as the number that is sent.

This page is generated: `SORTIE_UPDATE_DOCS=1 ./dev test -R ProtocolFields` rewrites it.
)",
                                   rules_version);
    page += field_section<Input>("Input");
    page += field_section<OwnState>("OwnState");
    for_each_field<View>([&]<class Row>(std::string_view name, Table<Row> View::* /*table*/) {
        page += field_section<SlotRow<Row>>(fmt::format("View: {}", name));
    });
    for_each_field<ReliableEvents>(
        [&]<class List>(std::string_view name, List ReliableEvents::* /*list*/) {
            page += field_section<typename List::value_type>(fmt::format("Notices: {}", name));
        });
    return page;
}

TEST(ProtocolFields, ThePageListsWhatTheCodersWalk) {
    const char* file = "docs/protocol-fields.md";
    const std::string page = fields_page();
    if (std::getenv("SORTIE_UPDATE_DOCS") != nullptr) write_file(file, as_bytes(page));
    EXPECT_EQ(std::string{as_text(read_file(file, 1U << 20U))}, page)
        << "rewrite it with: SORTIE_UPDATE_DOCS=1 ./dev test -R ProtocolFields";
}

TEST(ProtocolFields, AnArrayIsARecordOfItsElements) {
    const std::array<std::array<Fixed<4>, 2>, 1> grid{{{{{1}, {-2}}}}};
    EXPECT_EQ(field_rows("grid", grid),
              "| `grid` | record | | |\n"
              "| `grid.0` | record | | |\n"
              "| `grid.0.0` | i32 | 1 | In steps of 1/4 |\n"
              "| `grid.0.1` | i32 | -2 | In steps of 1/4 |\n");
}

}  // namespace
}  // namespace sortie::testing
