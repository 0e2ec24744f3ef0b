#include "loaders/game/content_keys.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "loaders/game/key_meanings.hpp"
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
    std::string meaning;
    const std::type_info* record = nullptr;  ///< The struct whose fields its children are.
    std::string_view suffix;                 ///< This follows its name in the path of a child.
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
            "",
            item.record,
            "[]"};
}

/// This is the text that an editor shows for the key.
std::string description_of(const Key& key) {
    if (!key.children.empty() && key.suffix != "[]") return key.meaning;
    return fmt::format("{}\n\nValue: {}. If left out: {}.", key.meaning, key.value, key.otherwise);
}

Key table_key(std::vector<Key> children, const std::type_info& record) {
    Json properties = Json::object();
    for (Key& child : children) {
        child.schema["description"] = description_of(child);
        properties[child.name] = child.schema;
    }
    // Nothing is required, as another file or `extends` may give it.
    return {
        .value = "table",
        .otherwise = "its defaults",
        .schema = {{"type", "object"}, {"properties", properties}, {"additionalProperties", false}},
        .children = std::move(children),
        .record = &record};
}

constexpr std::string_view extends_meaning =
    "A definition that `extends` another of its kind takes from it every key that it leaves out.";

Key catalogue_key(Key definition) {
    definition.schema["properties"]["extends"] = {{"type", "string"},
                                                  {"description", extends_meaning}};
    definition.schema = {{"type", "object"}, {"additionalProperties", definition.schema}};
    definition.suffix = ".NAME";
    return definition;
}

void add_key(std::vector<Key>& keys, Key key, const std::type_info& record, std::string_view name) {
    key.name = name;
    key.meaning = meaning_of_key(record, name);
    keys.push_back(std::move(key));
}

struct Describer {
    static Key of(bool value) {
        return {
            "", "true or false", fmt::to_string(value), {{"type", "boolean"}, {"default", value}}};
    }
    static Key of(const std::string& /*text*/) { return text_key("text", "none"); }
    static Key of(const Name& /*name*/) { return text_key("text", "required"); }
    static Key of(const Literal& /*literal*/) {
        return {"", "as described", "none", Json::object()};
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
        std::vector<std::string> items;
        items.reserve(list.size());
        for (const T& item : list) items.push_back(of(item).otherwise);
        return list_key(of(T{}), fmt::format("[{}]", fmt::join(items, ", ")));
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
                add_key(children, of(record.*member), typeid(T), name);
        });
        return table_key(std::move(children), typeid(T));
    }
};

/// The part of the reference that lists one struct's keys, at however many paths it is used.
struct KeySection {
    const Key* table;
    std::vector<std::string> paths;
    bool is_top_level;
};

void add_sections(std::vector<KeySection>& sections, const std::string& prefix, const Key& parent) {
    for (const Key& key : parent.children) {
        if (key.children.empty()) continue;
        const std::string path = fmt::format("{}{}{}", prefix, key.name, key.suffix);
        const auto earlier = std::ranges::find_if(sections, [&](const KeySection& section) {
            return *section.table->record == *key.record;
        });
        if (earlier == sections.end()) {
            sections.push_back({&key, {path}, prefix.empty()});
        } else {
            earlier->paths.push_back(path);
        }
        add_sections(sections, path + '.', key);
    }
}

/// Links to the section that lists the table's keys, by the anchor that its heading gets.
std::string link_to_keys(std::string_view text, const Key& table,
                         std::span<const KeySection> sections) {
    std::string anchor;
    for (const KeySection& section : sections) {
        if (*section.table->record == *table.record) anchor = section.paths.front();
    }
    std::erase_if(anchor, [](char c) { return c == '.' || c == '[' || c == ']'; });
    if (const std::size_t name = anchor.find("NAME"); name != std::string::npos)
        anchor.replace(name, 4, "name");
    return fmt::format("[{}](#{})", text, anchor);
}

/// A comment names a page of the manual by its path, as in "See docs/fire.md."
std::string with_page_linked(std::string meaning) {
    constexpr std::string_view folder = "docs/";
    const std::size_t start = meaning.find(folder);
    const std::size_t end = meaning.find(".md", start);
    if (end == std::string::npos) return meaning;
    const std::string page = meaning.substr(start + folder.size(), end - start - folder.size());
    return meaning.replace(start, end + 3 - start, fmt::format("[{0}]({0}.md)", page));
}

std::string section_text(const KeySection& section, std::span<const KeySection> sections) {
    std::string text = section.is_top_level ? fmt::format("\n## `[{}]`\n\n", section.paths.front())
                                            : fmt::format("\n### `{}`\n\n", section.paths.front());
    if (section.paths.size() > 1) {
        text += fmt::format("These are also the keys of `{}`.\n\n",
                            fmt::join(std::span{section.paths}.subspan(1), "`, `"));
    }
    text += "| Key | Value | If left out | Meaning |\n|---|---|---|---|\n";
    for (const Key& key : section.table->children) {
        text +=
            fmt::format("| `{}` | {} | {} | {} |\n", key.name,
                        key.children.empty() ? key.value : link_to_keys(key.value, key, sections),
                        key.otherwise, with_page_linked(key.meaning));
    }
    return text;
}

}  // namespace

std::string content_schema() {
    Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"},
                {"title", "A TOML file of a Sortie pack"}};
    schema.update(Describer::of(Content{}).schema);
    return schema.dump(1, '\t') + '\n';
}

std::string content_reference() {
    const Key root = Describer::of(Content{});
    std::vector<KeySection> sections;
    add_sections(sections, "", root);

    std::string page = fmt::format(
        "# Content keys\n\n"
        "Every key that a [pack](packs.md) may have. `sortie pack keys` prints this page from the\n"
        "definitions themselves, and the pack's schema gives an editor the same meanings.\n\n"
        "A table with `NAME` in its heading is a definition that you name, as in "
        "`[weapon.rifle]`.\n{}\n\n"
        "| Table | What it defines |\n|---|---|\n",
        extends_meaning);
    for (const Key& table : root.children) {
        page += fmt::format(
            "| {} | {} |\n",
            link_to_keys(fmt::format("`[{}{}]`", table.name, table.suffix), table, sections),
            with_page_linked(table.meaning));
    }
    for (const KeySection& section : sections) page += section_text(section, sections);
    return page;
}

}  // namespace sortie
