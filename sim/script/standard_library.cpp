#include "sim/script/standard_library.hpp"

#include <array>
#include <span>

#include "sim/script/freeze.hpp"

namespace sortie::script {

namespace {

// These are lists of what is kept, so a later Lua cannot add anything unseen.
constexpr std::array kept_globals{"_G",       "_VERSION", "assert",   "error",    "ipairs",
                                  "rawequal", "select",   "tonumber", "tostring", "type"};
constexpr std::array kept_math{"abs", "acos",       "asin", "atan", "ceil", "cos", "deg",
                               "exp", "floor",      "fmod", "huge", "log",  "max", "maxinteger",
                               "min", "mininteger", "modf", "pi",   "rad",  "sin", "sqrt",
                               "tan", "tointeger",  "type", "ult"};
constexpr std::array kept_string{"byte",  "char",  "find", "format",  "gmatch", "gsub", "len",
                                 "lower", "match", "rep",  "reverse", "sub",    "upper"};
constexpr std::array kept_table{"concat", "insert", "move", "pack", "remove", "unpack"};
constexpr std::array kept_utf8{"char", "charpattern", "codepoint", "codes", "len", "offset"};

/// Leaves the library on the stack.
void open_only(lua_State* lua, lua_CFunction open, std::span<const char* const> kept) {
    lua_pushcfunction(lua, open);
    lua_call(lua, 0, 1);
    for (lua_pushnil(lua); lua_next(lua, -2) != 0;) {
        lua_pop(lua, 1);
        if (std::ranges::find(kept, text_at(lua, -1)) != kept.end()) continue;
        lua_pushvalue(lua, -1);
        lua_pushnil(lua);
        lua_rawset(lua, -4);
    }
}

int safe_rawget(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    open_frozen(lua, 1);
    lua_rawget(lua, 1);
    return 1;
}

int safe_rawlen(lua_State* lua) {
    luaL_argexpected(lua, lua_istable(lua, 1) || lua_type(lua, 1) == LUA_TSTRING, 1,
                     "table or string");
    open_frozen(lua, 1);
    lua_pushinteger(lua, static_cast<lua_Integer>(lua_rawlen(lua, 1)));
    return 1;
}

int safe_rawset(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 3);
    return Sandbox::of(lua).guard([&] {
        if (is_frozen(lua, 1)) refuse_frozen_write(lua, 2);
        lua_rawset(lua, 1);
        return 1;
    });
}

/// A real metatable is never shown. Its __metatable is the table that the script gave.
int safe_getmetatable(lua_State* lua) {
    luaL_checkany(lua, 1);
    if (luaL_getmetafield(lua, 1, "__metatable") == LUA_TNIL) lua_pushnil(lua);
    return 1;
}

/// Sets a copy of the metamethods, so that the script cannot later make the table weak, and so that
/// a frozen table can serve as a metatable.
int safe_setmetatable(lua_State* lua) {
    constexpr std::array metamethods{
        "__add",    "__band",      "__bnot", "__bor",  "__bxor",     "__call",     "__close",
        "__concat", "__div",       "__eq",   "__idiv", "__index",    "__le",       "__len",
        "__lt",     "__metatable", "__mod",  "__mul",  "__name",     "__newindex", "__pairs",
        "__pow",    "__shl",       "__shr",  "__sub",  "__tostring", "__unm"};
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "nil or table");
    lua_settop(lua, 2);
    Sandbox& sandbox = Sandbox::of(lua);
    sandbox.charge(metamethods.size());
    return sandbox.guard([&] {
        if (is_frozen(lua, 1)) refuse_frozen_write(lua, 1);
        if (lua_istable(lua, 2)) {
            lua_newtable(lua);
            lua_pushvalue(lua, 2);
            lua_setfield(lua, 3, "__metatable");
            open_frozen(lua, 2);
            const auto push_field = [&](const char* name) {
                lua_pushstring(lua, name);
                return lua_rawget(lua, 2) != LUA_TNIL;
            };
            if (push_field("__gc") || push_field("__mode"))
                throw InputError{"__gc and __mode are refused, as collection is not deterministic"};
            for (const char* name : metamethods) {
                lua_settop(lua, 3);
                if (push_field(name)) lua_setfield(lua, 3, name);
            }
            lua_settop(lua, 3);
        }
        lua_setmetatable(lua, 1);
        lua_settop(lua, 1);
        return 1;
    });
}

/// Calls the function at `function` with all that is above it. A limit that was passed is not
/// caught.
bool call_catching(lua_State* lua, int function) {
    const int status = lua_pcall(lua, lua_gettop(lua) - function, LUA_MULTRET, 0);
    Sandbox& sandbox = Sandbox::of(lua);
    if (status == LUA_ERRMEM) sandbox.stop_for_memory();
    if (status != LUA_OK && sandbox.is_stopping()) lua_error(lua);
    luaL_checkstack(lua, 2, nullptr);
    return status == LUA_OK;
}

int safe_pcall(lua_State* lua) {
    luaL_checkany(lua, 1);
    lua_pushboolean(lua, call_catching(lua, 1) ? 1 : 0);
    lua_insert(lua, 1);
    return lua_gettop(lua);
}

/// The handler runs once the stack has unwound, since Lua would not count its instructions before.
int safe_xpcall(lua_State* lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 1);
    lua_copy(lua, 2, 1);
    lua_replace(lua, 2);
    const bool succeeded = call_catching(lua, 2);
    if (succeeded) {
        lua_remove(lua, 1);
    } else {
        lua_call(lua, 1, 1);
    }
    lua_pushboolean(lua, succeeded ? 1 : 0);
    lua_insert(lua, 1);
    return lua_gettop(lua);
}

int iterate_while_loading(lua_State* lua) {
    if (!Sandbox::of(lua).loading)
        return luaL_error(lua, "an iterator that was made as the scripts loaded would keep state");
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

}  // namespace

void confine_iterator(lua_State* lua, int index) {
    if (!Sandbox::of(lua).loading) return;
    index = lua_absindex(lua, index);
    lua_pushvalue(lua, index);
    lua_pushcclosure(lua, &iterate_while_loading, 1);
    lua_replace(lua, index);
}

void open_standard_library(lua_State* lua) {
    open_only(lua, &luaopen_base, kept_globals);
    lua_pop(lua, 1);
    const auto open = [&](const char* name, lua_CFunction opener, const auto& kept) {
        open_only(lua, opener, kept);
        lua_setglobal(lua, name);
    };
    open("math", &luaopen_math, kept_math);
    open("string", &luaopen_string, kept_string);
    open("table", &luaopen_table, kept_table);
    open("utf8", &luaopen_utf8, kept_utf8);

    lua_register(lua, "getmetatable", &safe_getmetatable);
    lua_register(lua, "pcall", &safe_pcall);
    lua_register(lua, "rawget", &safe_rawget);
    lua_register(lua, "rawlen", &safe_rawlen);
    lua_register(lua, "rawset", &safe_rawset);
    lua_register(lua, "setmetatable", &safe_setmetatable);
    lua_register(lua, "xpcall", &safe_xpcall);
    install_ordered_functions(lua);
    install_charges(lua);
}

}  // namespace sortie::script
