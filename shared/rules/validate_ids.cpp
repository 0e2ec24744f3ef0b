#include "shared/rules/content.hpp"

namespace sortie {

namespace {

bool is_defined(const Content& content, AnyValue id) {
    if (const auto* faction = id.as<Faction>())
        return faction->raw < content.match.relations.value.count();
    if (const auto* means = id.as<Means>())
        return (!means->weapon() || content.weapon.contains(*means->weapon())) &&
               (!means->ability() || content.ability.contains(*means->ability()));
    bool defined = true;
    for_each_field<Content>([&]<class Field>(std::string_view /*name*/, Field Content::* member) {
        if constexpr (requires { &Field::definitions; }) {
            using Def = decltype(Field::definitions)::value_type;
            if (const auto* sure = id.as<DefId<Def>>()) defined = (content.*member).contains(*sure);
            if (const auto* maybe = id.as<MaybeId<Def>>(); maybe && *maybe)
                defined = (content.*member).contains(**maybe);
        }
    });
    return defined;
}

}  // namespace

bool validate_ids(const Content& content, AnyValue value) {
    const Descriptor& type = *value.type;
    if (!type.holds_definition_id) return true;
    if (type.kind == Descriptor::Kind::scalar) return is_defined(content, value);
    for (const FieldDescriptor& field : type.fields) {
        if (field.type->holds_definition_id && !validate_ids(content, value.field(field)))
            return false;
    }
    for (std::size_t index = 0, count = value.count(); index < count; ++index) {
        if (!validate_ids(content, value[index])) return false;
    }
    return true;
}

}  // namespace sortie
