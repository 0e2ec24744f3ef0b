#include "sim/mode/variables.hpp"

#include <algorithm>

#include "shared/core/error.hpp"

namespace sortie {

namespace {

auto position_in(auto& list, DefId<VariableDef> id) {
    return std::ranges::lower_bound(list, id.raw, {},
                                    [](const Variable& variable) { return variable.def.raw; });
}

}  // namespace

const ScriptValue& Variables::get(DefId<VariableDef> id, const Content& content) const {
    const auto found = position_in(list, id);
    return found != list.end() && found->def == id ? found->value
                                                   : content.variable[id].initial.value;
}

Variable& Variables::entry(DefId<VariableDef> id, const Content& content) {
    const auto found = position_in(list, id);
    if (found != list.end() && found->def == id) return *found;
    const VariableDef& def = content.variable[id];
    return *list.insert(found, {id, def.initial.value,
                                def.lasts == Lifetime::run ? ScriptValue{} : def.initial.value});
}

void Variables::set_param(std::string_view param, const Content& content) {
    const std::size_t equals = param.find('=');
    if (equals == std::string_view::npos)
        throw InputError{"the param '{}' must be written NAME=VALUE", param};
    const std::string_view name = param.substr(0, equals);
    const DefId<VariableDef> id = content.variable.require(name, "variable");
    const VariableDef& def = content.variable[id];
    if (def.scope != Scope::match || def.holds.value.type == DatumType::entity)
        throw InputError{"'{}' cannot be a param; that takes a match's variable, and no entity",
                         name};
    const std::optional<ScriptValue> value =
        value_from_text(param.substr(equals + 1), def.holds.value);
    if (!value)
        throw InputError{"the param '{}' must be {}, not '{}'", name, def.holds.value.describe(),
                         param.substr(equals + 1)};
    Variable& variable = entry(id, content);
    variable.value = *value;
    if (def.lasts != Lifetime::run) variable.kept = *value;
}

void Variables::keep(const Content& content) {
    for (Variable& variable : list) {
        if (content.variable[variable.def].lasts == Lifetime::checkpoint)
            variable.kept = variable.value;
    }
}

void Variables::restore(const Content& content) {
    for (Variable& variable : list) {
        if (content.variable[variable.def].lasts != Lifetime::run) variable.value = variable.kept;
    }
}

bool Variables::is_sound(Scope scope, const Content& content) const {
    int previous = -1;
    return std::ranges::all_of(list, [&](const Variable& variable) {
        const VariableDef& def = content.variable[variable.def];
        return std::cmp_less(std::exchange(previous, variable.def.raw), variable.def.raw) &&
               def.scope == scope && def.holds.value.admits(variable.value) &&
               (def.lasts == Lifetime::run || def.holds.value.admits(variable.kept));
    });
}

}  // namespace sortie
