#include <algorithm>
#include <array>

#include "sim/script/freeze.hpp"
#include "sim/script/standard_library.hpp"

namespace sortie::script {

namespace {

/// This is more than any budget. Costs are doubles, so that huge arguments cannot overflow them.
constexpr double unaffordable = 1e12;

std::string_view string_argument(lua_State* lua, int index) {
    luaL_checkstring(lua, index);
    return text_at(lua, index);
}

double integer_argument(lua_State* lua, int index, double otherwise = 0) {
    return lua_isnoneornil(lua, index) ? otherwise
                                       : static_cast<double>(luaL_checkinteger(lua, index));
}

/// A script's own __len could tell the library another length than it told us, so it is refused.
double length_argument(lua_State* lua) {
    if (lua_islightuserdata(lua, 1)) return static_cast<double>(luaL_len(lua, 1));
    luaL_checktype(lua, 1, LUA_TTABLE);
    if (luaL_getmetafield(lua, 1, "__len") != LUA_TNIL) {
        luaL_argcheck(lua, lua_tocfunction(lua, -1) == &frozen_length, 1,
                      "a table with a __len of its own is refused here");
        lua_pop(lua, 1);
    }
    return static_cast<double>(luaL_len(lua, 1));
}

double matching(lua_State* lua) {
    constexpr Steps moves_per_step = 8;
    constexpr Steps enough = 1 << 28;
    return static_cast<double>(
               pattern_cost(string_argument(lua, 1), string_argument(lua, 2), enough)) /
           moves_per_step;
}

double finding(lua_State* lua) {
    if (lua_toboolean(lua, 4) == 0) return matching(lua);
    return static_cast<double>(string_argument(lua, 1).size() * string_argument(lua, 2).size()) /
           (4 * bytes_per_step);
}

double replacing(lua_State* lua) {
    const std::size_t replacement = lua_type(lua, 3) == LUA_TSTRING ? text_at(lua, 3).size() : 0;
    return matching(lua) +
           static_cast<double>((string_argument(lua, 1).size() + 1) * replacement) / bytes_per_step;
}

double repeating(lua_State* lua) {
    const std::size_t each = string_argument(lua, 1).size() +
                             (lua_isnoneornil(lua, 3) ? 0 : string_argument(lua, 3).size());
    const double times = integer_argument(lua, 2);
    if (times * static_cast<double>(each) > max_string_bytes)
        luaL_error(lua, "a string is longer than the limit of %d bytes",
                   static_cast<int>(max_string_bytes));
    return times / bytes_per_step;
}

template <int First>
double spanning(lua_State* lua) {
    const double last =
        lua_isnoneornil(lua, First + 1) ? length_argument(lua) : integer_argument(lua, First + 1);
    return last - integer_argument(lua, First, 1);
}

double joining(lua_State* lua) {
    length_argument(lua);
    const std::size_t separator = lua_isnoneornil(lua, 2) ? 0 : string_argument(lua, 2).size();
    return spanning<3>(lua) * (1 + static_cast<double>(separator) / bytes_per_step);
}

/// Inserting or removing moves the items that come after.
template <int Arguments>
double shifting(lua_State* lua) {
    const double length = length_argument(lua);
    return lua_gettop(lua) < Arguments ? 0 : length - integer_argument(lua, 2, length);
}

struct Charge {
    const char* library;
    const char* function;
    double (*cost)(lua_State* lua);
};

constexpr std::array charges{
    Charge{"string", "find", &finding},      Charge{"string", "gmatch", &matching},
    Charge{"string", "gsub", &replacing},    Charge{"string", "match", &matching},
    Charge{"string", "rep", &repeating},     Charge{"table", "concat", &joining},
    Charge{"table", "insert", &shifting<3>}, Charge{"table", "move", &spanning<2>},
    Charge{"table", "remove", &shifting<2>}, Charge{"table", "unpack", &spanning<2>},
};

/// Its upvalues are Lua's own function, and the index of its charge.
int call_charged(lua_State* lua) {
    const Charge& charge = charges.at(lua_tointeger(lua, lua_upvalueindex(2)));
    Sandbox::of(lua).charge(static_cast<Steps>(std::clamp(charge.cost(lua), 0.0, unaffordable)));
    const int results = lua_tocfunction(lua, lua_upvalueindex(1))(lua);
    if (std::string_view{charge.function} == "gmatch") confine_iterator(lua, -1);
    return results;
}

}  // namespace

void install_charges(lua_State* lua) {
    lua_Integer index = 0;
    for (const Charge& charge : charges) {
        lua_getglobal(lua, charge.library);
        lua_getfield(lua, -1, charge.function);
        lua_pushinteger(lua, index++);
        lua_pushcclosure(lua, &call_charged, 2);
        lua_setfield(lua, -2, charge.function);
        lua_pop(lua, 1);
    }
}

}  // namespace sortie::script
