#include "shared/core/text.hpp"
#include "sim/script/call.hpp"

namespace sortie::script {

namespace {

/// No binding takes more, so each can push values without moving its arguments.
constexpr int padded_arguments = 6;
constexpr Steps call_cost = 10;

/// A binding's result is whatever it leaves on top of the stack, if it leaves anything.
template <class Body>
int enter(lua_State* lua, const Body& body) {
    Call call{Runtime::of(lua)};
    call.arguments = lua_gettop(lua);
    const int top = std::max(call.arguments, padded_arguments);
    lua_settop(lua, top);
    call.charge(call_cost);
    return call.runtime.sandbox.guard([&] {
        body(call);
        return lua_gettop(lua) > top ? 1 : 0;
    });
}

void run_binding(Call& call, int index) {
    const auto& binding = *static_cast<const Binding*>(lua_touserdata(call.lua, index));
    call.binding = binding.name;
    call.require(binding.access);
    binding.call(call);
}

int call_function(lua_State* lua) {
    return enter(lua, [](Call& call) { run_binding(call, lua_upvalueindex(1)); });
}

Class class_of(const Call& call) {
    const std::optional<Handle> handle = call.handle(1);
    return handle ? handle->type : Class::Position;
}

bool holds_variables(Class type) {
    return type == Class::Variables || type == Class::List;
}

/// The class's members are on top of the stack.
[[noreturn]] void refuse_member(const Call& call) {
    std::vector<std::string_view> members;
    for (lua_pushnil(call.lua); lua_next(call.lua, -2) != 0; lua_pop(call.lua, 1))
        members.push_back(text_at(call.lua, -2));
    std::ranges::sort(members);
    const std::string_view name = lua_type(call.lua, 2) == LUA_TSTRING ? call.text(2) : "";
    throw InputError{"the class {} has no '{}'; {}", name_of(class_of(call)), name.substr(0, 40),
                     suggest(name, members)};
}

/// Its upvalue has a table for each class, in which a method is a function and a property is the
/// address of its binding.
int index_object(lua_State* lua) {
    return enter(lua, [](Call& call) {
        const Class type = class_of(call);
        if (holds_variables(type)) {
            read_variable(call, call.handle(1, type));
            return;
        }
        lua_rawgeti(call.lua, lua_upvalueindex(1), to_number(type));
        lua_pushvalue(call.lua, 2);
        const int member = lua_rawget(call.lua, -2);
        if (member == LUA_TFUNCTION) return;
        if (member == LUA_TNIL) {
            lua_pop(call.lua, 1);
            refuse_member(call);
        }
        lua_replace(call.lua, 2);
        lua_pop(call.lua, 1);
        run_binding(call, 2);
    });
}

int assign_to_object(lua_State* lua) {
    return enter(lua, [](Call& call) {
        const Class type = class_of(call);
        if (!holds_variables(type))
            throw InputError{"the fields of the class {} cannot be assigned to", name_of(type)};
        write_variable(call, call.handle(1, type));
    });
}

int measure_object(lua_State* lua) {
    return enter(lua, [](Call& call) {
        call.binding = "#";
        call.push(list_length(call, call.handle(1, Class::List)));
    });
}

/// Its upvalue is ipairs.
int iterate_object(lua_State* lua) {
    enter(lua, [](Call& call) {
        call.binding = "pairs";
        call.handle(1, Class::List);
    });
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

int show_object(lua_State* lua) {
    return enter(lua, [](Call& call) {
        const Class type = class_of(call);
        if (const Vec3* position = position_at(call.lua, 1)) {
            call.push(fmt::format("({}, {}, {})", position->x, position->y, position->z));
        } else if (type == Class::Zone || type == Class::Encounter || type == Class::Timer) {
            call.push(fmt::format("{} '{}'", name_of(type),
                                  call.runtime.name_of(call.handle(1, type).id)));
        } else {
            call.push(fmt::format("{} {}", name_of(type), call.handle(1, type).id));
        }
    });
}

void add_binding(lua_State* lua, int classes, const Binding& binding) {
    const std::size_t separator = binding.name.find_first_of(".:");
    const std::string_view owner = binding.name.substr(0, separator);
    const auto& names = enum_names<Class>;
    const auto type = std::ranges::find(names, owner);
    if (separator == std::string_view::npos) {
        lua_pushglobaltable(lua);
    } else if (type == names.end()) {
        lua_getglobal(lua, std::string{owner}.c_str());
    } else {
        lua_rawgeti(lua, classes, type - names.begin());
    }
    push_text(lua, binding.name.substr(separator + 1));
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): Lua only holds the address.
    lua_pushlightuserdata(lua, const_cast<Binding*>(&binding));
    if (binding.type.starts_with('(')) lua_pushcclosure(lua, &call_function, 1);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

/// Adds what handles and positions have in common to the metatable on top of the stack.
void add_metamethods(lua_State* lua, int classes) {
    lua_pushvalue(lua, classes);
    lua_pushcclosure(lua, &index_object, 1);
    lua_setfield(lua, -2, "__index");
    lua_getglobal(lua, "ipairs");
    lua_pushcclosure(lua, &iterate_object, 1);
    lua_setfield(lua, -2, "__pairs");
    const std::array<luaL_Reg, 4> functions{{{"__newindex", &assign_to_object},
                                             {"__len", &measure_object},
                                             {"__tostring", &show_object},
                                             {nullptr, nullptr}}};
    luaL_setfuncs(lua, functions.data(), 0);
}

}  // namespace

void install_bindings(Runtime& runtime, std::span<const BindingGroup> groups) {
    Call call{runtime};
    lua_State* lua = call.lua;
    lua_newtable(lua);
    const int classes = lua_gettop(lua);
    for (lua_Integer type = 0; type < std::ssize(enum_names<Class>); ++type) {
        lua_newtable(lua);
        lua_rawseti(lua, classes, type);
    }
    for (const BindingGroup& group : groups) {
        for (const Binding& binding : group.bindings()) add_binding(lua, classes, binding);
    }

    // All light userdata share one metatable.
    call.push(Handle{Class::Match});
    lua_newtable(lua);
    add_metamethods(lua, classes);
    call.set("__name", "handle");
    lua_setmetatable(lua, -2);
    lua_setglobal(lua, "match");
    call.push(Handle{Class::Variables, 0, to_number(Scope::match)});
    lua_setglobal(lua, "vars");

    luaL_newmetatable(lua, position_metatable);
    add_metamethods(lua, classes);
    add_position_operators(lua);
    lua_settop(lua, classes - 1);
}

}  // namespace sortie::script
