#include "server/script_json.hpp"

namespace sortie {
namespace {

Json datum_json(const Datum& datum, DatumType type) {
    switch (type) {
        case DatumType::bool_: return datum.integer != 0;
        case DatumType::integer: return datum.integer;
        case DatumType::number: return datum.number;
        case DatumType::text: return as_text(datum.text);
        case DatumType::entity: return datum.entity ? Json(datum.entity.raw) : Json{};
        case DatumType::position: break;
    }
    return to_json_value(datum.position);
}

}  // namespace

Json value_json(const ScriptValue& value, ValueType type) {
    if (type.list == 0) return datum_json(value.at(0), type.type);
    Json list = Json::array();
    for (const Datum& datum : value) list.push_back(datum_json(datum, type.type));
    return list;
}

Json variables_json(const Variables& variables, Scope scope, const Content& content) {
    Json object = Json::object();
    for (DefId<VariableDef> id; content.variable.contains(id); ++id.raw) {
        const VariableDef& def = content.variable[id];
        if (def.scope != scope) continue;
        object[content.variable.name(id)] = value_json(variables.get(id, content), def.holds.value);
    }
    return object;
}

}  // namespace sortie
