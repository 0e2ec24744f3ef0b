#include <algorithm>
#include <bit>
#include <numeric>
#include <vector>

#include "sim/script/freeze.hpp"
#include "sim/script/standard_library.hpp"

namespace sortie::script {

namespace {

/// A table's key in a form that sorts: numbers first, then strings, booleans and handles.
struct SortKey {
    int rank = 0;
    double number = 0;
    lua_Integer integer = 0;
    std::string_view text;  ///< The table keeps the string alive.

    friend auto operator<=>(const SortKey&, const SortKey&) = default;
};

SortKey sort_key_at(lua_State* lua, int index) {
    switch (lua_type(lua, index)) {
        case LUA_TNUMBER: return {0, lua_tonumber(lua, index), lua_tointeger(lua, index)};
        case LUA_TSTRING: return {.rank = 1, .text = text_at(lua, index)};
        case LUA_TBOOLEAN: return {2, 0, lua_toboolean(lua, index)};
        case LUA_TLIGHTUSERDATA:
            return {3, 0, std::bit_cast<lua_Integer>(lua_touserdata(lua, index))};
        default:
            luaL_error(lua,
                       "a table whose keys are tables, functions or positions has no order, "
                       "so it cannot be iterated");
            return {};
    }
}

Steps sorting_cost(std::size_t count) {
    return static_cast<Steps>(count * (std::bit_width(count) + 1));
}

int ordered_next(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    open_frozen(lua, 1);
    const SortKey after = lua_isnil(lua, 2) ? SortKey{-1} : sort_key_at(lua, 2);
    constexpr int least = 3;
    lua_pushnil(lua);
    SortKey least_key{4};
    Steps count = 0;
    for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1), ++count) {
        const SortKey key = sort_key_at(lua, -2);
        if (key <= after || key > least_key) continue;
        least_key = key;
        lua_copy(lua, -2, least);
    }
    Sandbox::of(lua).charge(count);
    if (lua_isnil(lua, least)) return 1;
    lua_pushvalue(lua, least);
    lua_rawget(lua, 1);
    return 2;
}

/// Its upvalues are the table, its keys in order, and how many of those have had their turn.
int next_sorted_key(lua_State* lua) {
    for (lua_Integer turn = lua_tointeger(lua, lua_upvalueindex(3)) + 1;; ++turn) {
        if (lua_rawgeti(lua, lua_upvalueindex(2), turn) == LUA_TNIL) return 1;
        lua_pushinteger(lua, turn);
        lua_replace(lua, lua_upvalueindex(3));
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) return 2;
        lua_pop(lua, 2);
    }
}

int ordered_pairs(lua_State* lua) {
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    lua_pushvalue(lua, 1);
    open_frozen(lua, 2);

    constexpr int unsorted = 3;
    lua_newtable(lua);
    std::vector<std::pair<SortKey, lua_Integer>> keys;
    for (lua_pushnil(lua); lua_next(lua, 2) != 0;) {
        lua_pop(lua, 1);
        keys.emplace_back(sort_key_at(lua, -1), keys.size() + 1);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, unsorted, keys.back().second);
    }
    Sandbox::of(lua).charge(sorting_cost(keys.size()));
    std::ranges::sort(keys);
    lua_createtable(lua, static_cast<int>(keys.size()), 0);
    lua_Integer turn = 0;
    for (const auto& [key, index] : keys) {
        lua_rawgeti(lua, unsorted, index);
        lua_rawseti(lua, -2, ++turn);
    }
    lua_remove(lua, unsorted);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, &next_sorted_key, 3);
    confine_iterator(lua, -1);
    lua_insert(lua, 1);
    lua_pushnil(lua);
    return 3;
}

/// A merge sort of our own, since the calls that it makes to the script count against the budget,
/// and so must be the same with any standard library.
template <class Less>
void merge_sort(std::vector<lua_Integer>& items, const Less& less) {
    std::vector<lua_Integer> merged(items.size());
    for (std::size_t width = 1; width < items.size(); width *= 2, items.swap(merged)) {
        for (std::size_t out = 0; out < items.size();) {
            const std::size_t middle = std::min(out + width, items.size());
            const std::size_t end = std::min(middle + width, items.size());
            for (std::size_t left = out, right = middle; out < end; ++out) {
                const bool takes_right =
                    left == middle || (right < end && less(items[right], items[left]));
                merged[out] = items[takes_right ? right++ : left++];
            }
        }
    }
}

int stable_sort(lua_State* lua) {
    if (!lua_isnoneornil(lua, 2)) luaL_checktype(lua, 2, LUA_TFUNCTION);
    luaL_argexpected(lua, lua_istable(lua, 1) || lua_islightuserdata(lua, 1), 1, "table");
    lua_settop(lua, 2);
    const auto count =
        static_cast<std::size_t>(std::clamp<lua_Integer>(luaL_len(lua, 1), 0, 1 << 30));
    Sandbox::of(lua).charge(sorting_cost(count));

    constexpr int values = 3;
    lua_createtable(lua, static_cast<int>(count), 0);
    std::vector<lua_Integer> order(count);
    std::iota(order.begin(), order.end(), 1);
    for (const lua_Integer index : order) {
        lua_geti(lua, 1, index);
        lua_rawseti(lua, values, index);
    }
    merge_sort(order, [&](lua_Integer left, lua_Integer right) {
        lua_settop(lua, values);
        lua_pushvalue(lua, 2);
        lua_rawgeti(lua, values, left);
        lua_rawgeti(lua, values, right);
        if (lua_isnil(lua, 2)) return lua_compare(lua, -2, -1, LUA_OPLT) != 0;
        lua_call(lua, 2, 1);
        return lua_toboolean(lua, -1) != 0;
    });
    lua_Integer position = 0;
    for (const lua_Integer index : order) {
        lua_rawgeti(lua, values, index);
        lua_seti(lua, 1, ++position);
    }
    return 0;
}

}  // namespace

void install_ordered_functions(lua_State* lua) {
    lua_register(lua, "next", &ordered_next);
    lua_register(lua, "pairs", &ordered_pairs);
    lua_getglobal(lua, "table");
    lua_pushcfunction(lua, &stable_sort);
    lua_setfield(lua, -2, "sort");
    lua_pop(lua, 1);
}

}  // namespace sortie::script
