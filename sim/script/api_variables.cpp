#include "sim/script/call.hpp"

namespace sortie::script {

namespace {

/// Gives null for an entity that has never set one, unless they are wanted for writing.
Variables* variables_of(Call& call, Scope scope, std::uint32_t owner, bool for_writing) {
    World& world = call.world();
    if (scope == Scope::match) return &world.scripts.variables;
    call.push(Handle{scope == Scope::player ? Class::Player : Class::Entity, owner});
    Variables* variables =
        scope == Scope::player ? &call.player(-1).variables : world.variables.find(call.entity(-1));
    lua_pop(call.lua, 1);
    if (variables != nullptr || !for_writing) return variables;
    return &world.variables.insert({owner}, {});
}

const ScriptValue& current_value(Call& call, DefId<VariableDef> id, std::uint32_t owner) {
    const VariableDef& def = call.content.variable[id];
    const Variables* variables = variables_of(call, def.scope, owner, false);
    return variables ? variables->get(id, call.content) : def.initial.value;
}

ScriptValue& value_to_edit(Call& call, DefId<VariableDef> id, std::uint32_t owner) {
    return variables_of(call, call.content.variable[id].scope, owner, true)->edit(id, call.content);
}

DefId<VariableDef> variable_named(const Call& call, Handle owner) {
    const DefId<VariableDef> id = call.def(2, call.content.variable, "variable");
    const Scope scope = call.content.variable[id].scope;
    if (to_number(scope) != owner.detail)
        throw InputError{"'{0}' has the scope '{1}'; write {2}vars.{0}", call.text(2),
                         name_of(scope),
                         scope == Scope::match ? "" : fmt::format("{}.", name_of(scope))};
    return id;
}

/// A list grows by an assignment just past its end, and shrinks by nil at its end, as a table does.
void write_item(Call& call, Handle list) {
    const DefId<VariableDef> id{list.detail};
    const ValueType type = call.content.variable[id].holds.value;
    const std::string& name = call.content.variable.name(id);
    const std::int64_t index = call.integer(2);
    const ScriptValue item = call.has(3) ? call.value(3, {type.type}, name) : ScriptValue{};
    ScriptValue& items = value_to_edit(call, id, list.id);
    const std::int64_t count = std::ssize(items);
    if (item.empty() && (index == count || index == count + 1)) {
        items.resize(std::max<std::int64_t>(index - 1, 0));
    } else if (item.empty() || index < 1 || index > count + 1) {
        throw InputError{"'{}' has {} items, and a list can have no gap", name, count};
    } else if (std::cmp_greater(index, type.list)) {
        throw InputError{"'{}' is full, at its declared {} items", name, type.list};
    } else {
        items.resize(std::max(index, count));
        items[index - 1] = item.front();
    }
}

}  // namespace

void read_variable(Call& call, Handle owner) {
    call.binding = "vars";
    if (owner.type == Class::List) {
        const DefId<VariableDef> id{owner.detail};
        const std::int64_t index = call.integer(2);
        const ScriptValue& items = current_value(call, id, owner.id);
        if (index >= 1 && index <= std::ssize(items))
            call.push(items[index - 1], call.content.variable[id].holds.value.type);
        return;
    }
    const DefId<VariableDef> id = variable_named(call, owner);
    const ValueType type = call.content.variable[id].holds.value;
    if (type.list > 0) {
        call.push(Handle{Class::List, owner.id, id.raw});
    } else {
        call.push(current_value(call, id, owner.id), type);
    }
}

void write_variable(Call& call, Handle owner) {
    call.binding = "vars";
    call.require(Access::acting);
    if (owner.type == Class::List) {
        write_item(call, owner);
        return;
    }
    const DefId<VariableDef> id = variable_named(call, owner);
    // Reading the value may run the script's code, so it comes before any reference is taken.
    ScriptValue value = call.value(3, call.content.variable[id].holds.value, call.text(2));
    value_to_edit(call, id, owner.id) = std::move(value);
}

std::size_t list_length(Call& call, Handle list) {
    return current_value(call, {list.detail}, list.id).size();
}

}  // namespace sortie::script
