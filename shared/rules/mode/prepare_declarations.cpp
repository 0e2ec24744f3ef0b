#include <algorithm>

#include "shared/core/text.hpp"
#include "shared/level/markers.hpp"
#include "shared/rules/mode/game_message.hpp"
#include "shared/rules/mode/prepare.hpp"

namespace sortie {

namespace {

/// Gives the literals in a pack's declarations their types.
struct Declarations {
    Faults& faults;

    std::optional<DatumType> type_named(const std::string& name,
                                        const SourceLocation& where) const {
        const auto& names = enum_names<DatumType>;
        const auto found = std::ranges::find(names, name);
        if (found != names.end()) return static_cast<DatumType>(found - names.begin());
        faults.add(where, fmt::format("there is no type '{}'; {}", name, suggest(name, names)));
        return std::nullopt;
    }

    ScriptValue value_of(const Node& node, ValueType type) const {
        if (std::optional<ScriptValue> value = value_from_toml(node, type)) return *value;
        faults.add(node.place,
                   type.type == DatumType::entity
                       ? fmt::format("'{}' is an entity, so it cannot be given here", node.key)
                       : fmt::format("'{}' must be {}", node.key, type.describe()));
        return type.zero();
    }

    /// A field's type is written as "integer", or as { type = "integer", list = 3 }.
    ValueType type_of_field(const Node& field) const {
        const Node* type = field.is<Node::Section>() ? field.find("type") : &field;
        const Node* list = field.find("list");
        const double most = list ? list->number().value_or(0) : 0;
        const bool sound = type != nullptr && type->is<std::string>() &&
                           field.children.size() <= (list ? 2U : 1U) &&
                           (list == nullptr || (most >= 1 && most <= max_value_items));
        if (!sound) {
            faults.add(field.place,
                       fmt::format("'{}' must be a type, as in \"integer\", or a list of 1 to {} "
                                   "items, as in {{ type = \"text\", list = 3 }}",
                                   field.key, max_value_items));
            return {};
        }
        return {type_named(std::get<std::string>(type->value), type->place)
                    .value_or(DatumType::integer),
                static_cast<std::size_t>(most)};
    }

    std::vector<TypedField> layout_of(const Literal& fields) const {
        if (!fields.node) return {};
        if (!fields.node->is<Node::Section>() || fields.node->children.size() > max_typed_fields) {
            faults.add(fields.node->place,
                       fmt::format("'{}' must be a table of at most {} names and their types",
                                   fields.node->key, max_typed_fields));
            return {};
        }
        std::vector<TypedField> layout;
        for (const Node& field : fields.node->children)
            layout.push_back({field.key, type_of_field(field)});
        return layout;
    }

    void prepare(VariableDef& def) const {
        // The reader has reported a type that is missing.
        if (def.type.place.file.empty()) return;
        const std::optional<DatumType> type = type_named(def.type.text, def.type.place);
        if (!type) return;
        def.holds.value = {*type, static_cast<std::size_t>(def.list)};
        def.initial.value = def.default_.node ? value_of(*def.default_.node, def.holds.value)
                                              : def.holds.value.zero();
    }

    void prepare(MarkerDef& def) const {
        static_assert(max_typed_fields <= max_marker_keys && max_marker_key_text <= max_text_bytes);
        def.layout.value = layout_of(def.keys);
        if (!def.keys.node) return;
        for (const auto& [name, type] : def.layout.value) {
            const SourceLocation& place = def.keys.node->find(name)->place;
            if (type.list > 0 || type.type == DatumType::entity || type.type == DatumType::position)
                faults.add(
                    place,
                    fmt::format(
                        "a marker's key is one bool, integer, number or text, and '{}' is not",
                        name));
            if (std::ranges::count(standard_marker_keys, name) > 0)
                faults.add(place,
                           fmt::format("every marker already has the key '{}'; choose another name",
                                       name));
            if (name.empty() || name.size() > max_marker_text)
                faults.add(place,
                           fmt::format("a key's name must have 1 to {} bytes", max_marker_text));
        }
    }

    void add_bot_payload(MessageDef& def, const Node& given) const {
        std::vector<std::string_view> names;
        std::vector<ScriptValue> fields;
        for (const auto& [name, type] : def.layout.value) {
            const Node* field = given.find(name);
            names.emplace_back(name);
            fields.push_back(field ? value_of(*field, type) : type.zero());
        }
        for (const Node& field : given.children) {
            if (std::ranges::count(names, field.key) == 0)
                faults.add(field.place, fmt::format("the message has no field '{}'; {}", field.key,
                                                    suggest(field.key, names)));
        }
        try {
            def.bot_payloads.value.push_back(encode_payload(def, fields));
        } catch (const InputError& error) {
            faults.add(given.place, error.what());
        }
    }

    void prepare(MessageDef& def) const {
        def.layout.value = layout_of(def.fields);
        if (!def.bots.node) return;
        const Node& bots = *def.bots.node;
        if (def.from != Sender::client) {
            faults.add(bots.place, "bots can send only a message that is from = \"client\"");
        } else if (!bots.is<Node::List>() || bots.children.size() > max_list_length ||
                   !std::ranges::all_of(bots.children, &Node::is<Node::Section>)) {
            faults.add(bots.place,
                       fmt::format("'bots' must be a list of at most {} tables of fields, as in "
                                   "[{{ offer = 1 }}], or [{{}}] for a message with none",
                                   max_list_length));
        } else {
            for (const Node& given : bots.children) add_bot_payload(def, given);
        }
    }
};

}  // namespace

void prepare_declarations(Content& content, const Pack& pack, Faults& faults) {
    const Declarations declarations{faults};
    for (VariableDef& def : content.variable.definitions) declarations.prepare(def);
    for (MessageDef& def : content.message.definitions) declarations.prepare(def);
    for (MarkerDef& def : content.marker.definitions) declarations.prepare(def);

    std::vector<std::string_view> scripts;
    for (const auto& [path, contents] : pack) {
        if (is_lua(path)) scripts.emplace_back(path);
    }
    for (Name& file : content.match.rules) {
        try {
            file.text = plain_path(file.text);
            if (std::ranges::count(scripts, file.text) == 0)
                throw InputError{"the pack has no script '{}'; {}", file.text,
                                 suggest(file.text, scripts)};
        } catch (const InputError& error) {
            faults.add(file.place, error.what());
        }
    }
}

}  // namespace sortie
