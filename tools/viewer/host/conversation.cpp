#include "tools/viewer/host/conversation.hpp"

#include "server/script_json.hpp"
#include "shared/core/text.hpp"

namespace sortie::viewer {
namespace {

/// An entity comes as its id, and anything else as a user would type it.
std::optional<ScriptValue> value_of_field(const Json& given, ValueType type) {
    if (!given.is_number_unsigned()) return value_from_text(given.get<std::string>(), type);
    return ScriptValue{Datum{.entity = EntityId{given.get<std::uint32_t>()}}};
}

bool send_pack_message(const Json& wanted, Client& client) {
    if (!client.round()) return false;
    const Catalogue<MessageDef>& messages = client.round()->content().message;
    const std::string name = wanted.at("name");
    const std::vector<TypedField>& layout =
        messages[messages.require(name, "message")].layout.value;
    std::vector<ScriptValue> values;
    values.reserve(layout.size());
    for (const auto& [field, type] : layout) {
        const auto value = value_of_field(wanted.at("fields").at(field), type);
        if (!value) throw InputError{"its '{}' must be {}", field, type.describe()};
        values.push_back(*value);
    }
    return client.send_message(name, values);
}

}  // namespace

void Conversation::listen(ClientCallbacks& callbacks) {
    callbacks.announcement = [this](const std::string& text) {
        add({{"kind", "announcement"}, {"text", text}});
    };
    callbacks.chat = [this](const message::Chat& chat) {
        add({{"kind", "chat"}, {"name", chat.name}, {"text", chat.text}});
    };
    callbacks.game_message = [this](const ReceivedMessage& message) {
        Json fields = Json::object();
        for (std::size_t i = 0; i < message.layout.size(); ++i)
            fields[message.layout[i].name] = value_json(message.fields[i], message.layout[i].type);
        add({{"kind", "message"}, {"name", message.name}, {"fields", std::move(fields)}});
    };
}

void Conversation::send(const Json& request, Client& client) {
    try {
        if (request.contains("say") && !client.send_chat(request["say"].get<std::string>()))
            throw InputError{"there is no match with chat"};
        if (request.contains("send") && !send_pack_message(request["send"], client))
            throw InputError{"you have no seat in a match"};
    } catch (const InputError& error) {
        add({{"kind", "fault"}, {"text", "Not sent: " + printable(error.what())}});
    }
}

Json Conversation::lines_after(double serial) const {
    Json lines = Json::array();
    for (const Json& line : lines_) {
        if (line["serial"].get<double>() > serial) lines.push_back(line);
    }
    return lines;
}

void Conversation::add(Json line) {
    line["serial"] = ++serial_;
    if (lines_.size() == most_lines) lines_.pop_front();
    lines_.push_back(std::move(line));
}

}  // namespace sortie::viewer
