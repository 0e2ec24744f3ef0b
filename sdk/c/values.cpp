#include "sdk/c/values.hpp"

#include "sdk/c/scene.hpp"

namespace sortie::c_api {
namespace {

std::int32_t type_number(DatumType type) {
    switch (type) {
        case DatumType::bool_: return SORTIE_TYPE_BOOL;
        case DatumType::integer: return SORTIE_TYPE_INTEGER;
        case DatumType::number: return SORTIE_TYPE_NUMBER;
        case DatumType::text: return SORTIE_TYPE_TEXT;
        case DatumType::entity: return SORTIE_TYPE_ENTITY;
        case DatumType::position: break;
    }
    return SORTIE_TYPE_POSITION;
}

std::optional<Datum> datum_of(const sortie_value& given, DatumType type) {
    const bool is_whole = given.type == SORTIE_TYPE_INTEGER;
    if (is_whole && type == DatumType::number)
        return Datum{.number = static_cast<double>(given.integer)};
    const bool names_entity = is_whole && type == DatumType::entity;
    if (given.type != type_number(type) && !names_entity) return {};
    switch (type) {
        case DatumType::bool_: return Datum{.integer = given.integer != 0 ? 1 : 0};
        case DatumType::integer: return Datum{.integer = given.integer};
        case DatumType::number: return Datum{.number = given.number};
        case DatumType::text: return Datum{.text = to_bytes(as_bytes(text_or_empty(given.text)))};
        case DatumType::position:
            return Datum{.position = {given.position.x, given.position.y, given.position.z}};
        case DatumType::entity: break;
    }
    if (!std::in_range<std::uint32_t>(given.integer)) return {};
    return Datum{.entity = {static_cast<std::uint32_t>(given.integer)}};
}

}  // namespace

void append_values(std::vector<sortie_value>& to, std::string_view name, ValueType type,
                   const ScriptValue& value, Texts& texts) {
    for (const Datum& datum : value) {
        to.push_back({.name = texts.keep(name),
                      .text = texts.keep(as_text(datum.text)),
                      .integer = type.type == DatumType::entity ? datum.entity.raw : datum.integer,
                      .number = datum.number,
                      .position = to_c(datum.position),
                      .type = type_number(type.type),
                      .in_list = type.list > 0 ? 1 : 0});
    }
}

std::vector<ScriptValue> fields_of(std::span<const sortie_value> given,
                                   std::span<const TypedField> layout) {
    std::vector<ScriptValue> fields(layout.size());
    for (const sortie_value& value : given) {
        const std::string name = text_or_empty(value.name);
        const auto field = std::ranges::find(layout, name, &TypedField::name);
        if (field == layout.end()) throw InputError{"the message has no field '{}'", name};
        std::optional<Datum> datum = datum_of(value, field->type.type);
        if (!datum) throw InputError{"the field '{}' must be {}", name, field->type.describe()};
        fields[field - layout.begin()].push_back(*std::move(datum));
    }
    for (std::size_t i = 0; i < layout.size(); ++i) {
        if (fields[i].empty()) fields[i] = layout[i].type.zero();
    }
    return fields;
}

}  // namespace sortie::c_api
