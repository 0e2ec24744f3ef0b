#include "loaders/game/content_keys.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "shared/core/json.hpp"
#include "shared/rules/content.hpp"

namespace sortie {

namespace {

/// One key: the schema of its value, and the same in words.
struct Key {
    std::string name;
    std::string value;
    std::string otherwise;  ///< What it is if left out.
    Json schema;
    std::vector<Key> children;
    std::string step = ".";  ///< Between its name and a child's.
};

/// As it was written, and not as a float rounds it.
double as_written(float value) {
    return std::stod(fmt::to_string(value));
}

Key number_key(std::string_view noun, const char* type, double min, double max, double otherwise) {
    return {.value = fmt::format("{}, {} to {}", noun, min, max),
            .otherwise = fmt::to_string(otherwise),
            .schema = {{"type", type}, {"minimum", min}, {"maximum", max}, {"default", otherwise}}};
}

Key text_key(std::string value, std::string otherwise) {
    return {"", std::move(value), std::move(otherwise), {{"type", "string"}}};
}

Key list_key(Key item, std::string otherwise) {
    return {"",
            "list; each " + item.value,
            std::move(otherwise),
            {{"type", "array"}, {"items", item.schema}, {"maxItems", max_list_length}},
            std::move(item.children),
            "[]."};
}

Key table_key(std::vector<Key> children) {
    Json properties = Json::object();
    for (Key& child : children) {
        child.schema["description"] =
            child.otherwise.empty()
                ? child.value
                : fmt::format("{}. If left out: {}.", child.value, child.otherwise);
        properties[child.name] = child.schema;
    }
    // Nothing is required, as another file or `extends` may give it.
    return {"",
            "table",
            "",
            {{"type", "object"}, {"properties", properties}, {"additionalProperties", false}},
            std::move(children)};
}

Key catalogue_key(Key definition) {
    definition.children.insert(definition.children.begin(),
                               text_key("name of another of its kind", "none"));
    definition.children.front().name = "extends";
    Key entry = table_key(std::move(definition.children));
    return {"",
            "a table for each name",
            "",
            {{"type", "object"}, {"additionalProperties", entry.schema}},
            std::move(entry.children),
            ".NAME"};
}

struct Describer {
    static Key of(bool value) {
        return {
            "", "true or false", fmt::to_string(value), {{"type", "boolean"}, {"default", value}}};
    }
    static Key of(const std::string& /*text*/) { return text_key("text", "none"); }
    static Key of(const Name& /*name*/) { return text_key("text", "required"); }
    static Key of(const Literal& /*literal*/) {
        return {"", "see [Scripts](scripts.md)", "none", Json::object()};
    }
    static Key of(const NameList& /*list*/) { return list_key(text_key("text", ""), "[]"); }
    static Key of(Vec3 v) {
        return {
            "",
            "[x, y, z]",
            fmt::format("[{}, {}, {}]", v.x, v.y, v.z),
            {{"type", "array"}, {"items", {{"type", "number"}}}, {"minItems", 3}, {"maxItems", 3}}};
    }
    template <Bound Min, Bound Max>
    static Key of(Real<Min, Max> real) {
        return number_key("number", "number", Min.value, Max.value, as_written(real));
    }
    template <Bound Min, Bound Max>
    static Key of(Whole<Min, Max> whole) {
        return number_key("whole number", "integer", Min.value, Max.value, whole.value);
    }
    template <Bound Min, Bound Max>
    static Key of(Seconds<Min, Max> time) {
        return number_key("seconds", "number", Min.value, Max.value, as_written(time.seconds));
    }

    template <class Enum>
        requires std::is_enum_v<Enum>
    static Key of(Enum value) {
        return {"",
                fmt::format("one of {}", fmt::join(enum_names<Enum>, ", ")),
                std::string{name_of(value)},
                {{"enum", enum_names<Enum>}}};
    }
    template <class Enum>
    static Key of(Flags<Enum> flags) {
        std::vector<std::string_view> set;
        for (std::size_t i = 0; i < enum_names<Enum>.size(); ++i) {
            if (flags.has(static_cast<Enum>(i))) set.push_back(enum_names<Enum>[i]);
        }
        return list_key(of(Enum{}), set.size() == enum_names<Enum>.size()
                                        ? "all"
                                        : fmt::format("[{}]", fmt::join(set, ", ")));
    }
    template <class Def>
    static Key of(const Ref<Def>& /*ref*/) {
        std::string_view table;
        for_each_field<Content>(
            [&]<class Field>(std::string_view name, Field Content::* /*member*/) {
                if (std::same_as<Field, Catalogue<Def>>) table = name;
            });
        return text_key(fmt::format("name in `{}`", table), "required");
    }
    template <class T>
    static Key of(const std::optional<T>& /*value*/) {
        Key key = of(T{});
        key.otherwise = "none";
        key.schema.erase("default");
        return key;
    }
    template <class T>
    static Key of(const std::vector<T>& list) {
        return list_key(of(T{}), list.empty() ? "[]" : "see the manual");
    }
    template <class Def>
    static Key of(const Catalogue<Def>& /*catalogue*/) {
        return catalogue_key(of(Def{}));
    }

    template <Record T>
    static Key of(const T& record) {
        std::vector<Key> children;
        for_each_field<T>([&]<class Field>(std::string_view name, Field T::* member) {
            if constexpr (!requires { Field::is_derived; })
                children.emplace_back(of(record.*member)).name = name;
        });
        return table_key(std::move(children));
    }
};

void add_rows(std::string& page, const std::string& prefix, const Key& parent) {
    for (const Key& key : parent.children) {
        if (key.children.empty() || !key.otherwise.empty())
            page +=
                fmt::format("| `{}{}` | {} | {} |\n", prefix, key.name, key.value, key.otherwise);
        add_rows(page, prefix + key.name + key.step, key);
    }
}

}  // namespace

std::string content_schema() {
    Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"},
                {"title", "A TOML file of a Sortie pack"}};
    schema.update(Describer::of(Content{}).schema);
    return schema.dump(1, '\t') + '\n';
}

std::string content_reference() {
    std::string page =
        "# Content keys\n\nEvery key that a pack may have. `sortie pack keys` prints this page "
        "from the definitions\n"
        "themselves. [Packs](packs.md) says which page explains each table.\n";
    for (const Key& table : Describer::of(Content{}).children) {
        page += fmt::format("\n## `[{}{}]`\n\n| Key | Value | If left out |\n|---|---|---|\n",
                            table.name, table.step == "." ? "" : table.step);
        add_rows(page, "", table);
    }
    return page;
}

}  // namespace sortie
