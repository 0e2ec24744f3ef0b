#include "tools/viewer/host/definitions_json.hpp"

#include "server/script_json.hpp"
#include "shared/client/drawing.hpp"
#include "shared/rules/mode/game_message.hpp"

namespace sortie::viewer {
namespace {

template <class Def, class Describe>
Json by_name(const Catalogue<Def>& catalogue, const Describe& describe) {
    Json list = Json::array();
    for (std::size_t i = 0; i < catalogue.names.size(); ++i)
        list.push_back(Json::array({catalogue.names[i], describe(catalogue.definitions[i])}));
    return list;
}

Json variable_declaration(const VariableDef& def) {
    return {{"type", name_of(def.holds.value.type)}, {"seen_by", name_of(def.seen_by)}};
}

/// A field's examples are the values that bots send.
Json message_declaration(const MessageDef& def) {
    Json fields = Json::array();
    for (const auto& [name, type] : def.layout.value) {
        fields.push_back({{"name", name},
                          {"type", name_of(type.type)},
                          {"is_list", type.list > 0},
                          {"examples", Json::array()}});
    }
    for (const Bytes& payload : def.bot_payloads.value) {
        const auto values = decode_payload(def, payload).value_or(std::vector<ScriptValue>{});
        for (std::size_t i = 0; i < values.size(); ++i)
            fields[i]["examples"].push_back(value_json(values[i], def.layout.value[i].type));
    }
    return {{"from", name_of(def.from)},
            {"fields", std::move(fields)},
            {"during", def.during ? Json(def.during->name) : Json{}}};
}

Json status_effects(const StatusDef& def) {
    Json effects = Json::array();
    for (const Modifier& modifier : def.modifiers) {
        const std::string_view stat = name_of(modifier.stat);
        const float add = modifier.add;
        if (add != 0)
            effects.push_back(modifier.stat < Stat::health
                                  ? fmt::format("{} {:+.3g}%", stat, 100 * add)
                                  : fmt::format("{} {:+g}", stat, add));
        if (modifier.multiply != 1)
            effects.push_back(fmt::format("{} ×{:g}", stat, modifier.multiply.value));
    }
    if (def.speed != 1) effects.push_back(fmt::format("speed ×{:g}", def.speed.value));
    for (const auto& ability : def.abilities) effects.push_back(ability.name);
    return effects;
}

/// Says in a few words what each status, item and loadout gives, for whoever must choose one.
Json summaries_of(const Content& content) {
    const auto of_item = [&](const ItemDef& def) {
        Json gives = def.status ? status_effects(content.status[*def.status]) : Json::array();
        if (def.health > 0) gives.push_back(fmt::format("health +{:g}", def.health.value));
        if (def.magazines > 0) gives.push_back("ammunition");
        return gives;
    };
    const auto of_loadout = [&](const LoadoutDef& def) {
        const AgentDef& agent = content.agent[def.agent.value_or(content.match.player)];
        Json gives = Json::array();
        for (const auto& weapon : def.weapons.empty() ? agent.weapons : def.weapons)
            gives.push_back(weapon.name);
        for (const auto& ability : agent.abilities) gives.push_back(ability.name);
        return gives;
    };
    Json all = by_name(content.status, status_effects);
    for (const Json& more : {by_name(content.item, of_item), by_name(content.loadout, of_loadout)})
        all.insert(all.end(), more.begin(), more.end());
    return all;
}

Json status_names(const Content& content) {
    Json names = Json::array();
    const std::size_t count = enum_names<StandardStatus>.size() + content.status.names.size();
    for (std::size_t status = 0; status < count; ++status)
        names.push_back(name_of_status(static_cast<StatusBit>(status), content.status));
    return names;
}

}  // namespace

Json definitions_json(const Content& content) {
    const auto text = [](const auto& def) { return def.text; };
    const auto radius = [](const auto& def) { return def.radius.value; };
    const auto body = [](const AgentDef& def) {
        return Json{{"radius", def.body.radius.value}, {"height", def.body.height.value}};
    };
    const auto solid = [](const PropDef& def) {
        return Json{{"shape", name_of(def.shape)},
                    {"size", to_json_value(size_of(def))},
                    {"carriable", def.carriable}};
    };
    return {{"agents", by_name(content.agent, body)},
            {"props", by_name(content.prop, solid)},
            {"scenery", by_name(content.scenery, radius)},
            {"areas", by_name(content.area, radius)},
            {"projectiles", by_name(content.projectile, radius)},
            {"objectives", by_name(content.objective, text)},
            {"narrations", by_name(content.narration, text)},
            {"hints", by_name(content.hint, text)},
            {"buttons", by_name(content.button, text)},
            {"variables", by_name(content.variable, variable_declaration)},
            {"messages", by_name(content.message, message_declaration)},
            {"summaries", summaries_of(content)},
            {"statuses", status_names(content)},
            {"loadouts", content.loadout.names},
            {"chat", content.match.chat}};
}

}  // namespace sortie::viewer
