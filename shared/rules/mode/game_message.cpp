#include "shared/rules/mode/game_message.hpp"

#include <algorithm>

#include "shared/core/error.hpp"
#include "shared/core/text.hpp"

namespace sortie {

namespace {

std::size_t most_payload_bytes(const MessageDef& def) {
    return def.from == Sender::client ? max_client_payload_bytes : max_server_payload_bytes;
}

/// A client's text is shown to others, so it must stay one plain line.
bool may_send(const MessageDef& def, const ScriptValue& value) {
    return def.from == Sender::server || std::ranges::all_of(value, [](const Datum& datum) {
               return printable(as_text(datum.text)) == as_text(datum.text);
           });
}

}  // namespace

Bytes encode_payload(const MessageDef& def, std::span<const ScriptValue> fields) {
    const std::vector<TypedField>& layout = def.layout.value;
    if (fields.size() != layout.size())
        throw InputError{"the message has {} fields, not {}", layout.size(), fields.size()};
    Bytes payload;
    for (std::size_t i = 0; i < layout.size(); ++i) {
        const auto& [name, type] = layout[i];
        if (!type.admits(fields[i]))
            throw InputError{"the field '{}' must be {}", name, type.describe()};
        if (!may_send(def, fields[i]))
            throw InputError{"the field '{}' must have no control characters", name};
        encode_value(payload, fields[i], type);
    }
    if (payload.size() > most_payload_bytes(def))
        throw InputError{"the message has {} bytes, which is over the limit of {}", payload.size(),
                         most_payload_bytes(def)};
    return payload;
}

std::optional<std::vector<ScriptValue>> decode_payload(const MessageDef& def, ByteView payload) {
    if (payload.size() > most_payload_bytes(def)) return std::nullopt;
    std::vector<ScriptValue> fields;
    for (const TypedField& field : def.layout.value) {
        std::optional<ScriptValue> value = decode_value(payload, field.type);
        if (!value || !may_send(def, *value)) return std::nullopt;
        fields.push_back(*std::move(value));
    }
    return payload.empty() ? std::optional{fields} : std::nullopt;
}

}  // namespace sortie
