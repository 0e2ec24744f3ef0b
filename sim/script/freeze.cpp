#include "sim/script/freeze.hpp"

namespace sortie::script {

namespace {

/// A frozen table's metatable has its contents at this key. No other metatable has such a key,
/// since setmetatable copies only metamethods.
constexpr lua_Integer contents_key = 1;

int frozen_write(lua_State* lua) {
    return Sandbox::of(lua).guard([&]() -> int { refuse_frozen_write(lua, 2); });
}

/// Serves a frozen table that had an __index of its own, which is the upvalue.
int frozen_index(lua_State* lua) {
    lua_pushvalue(lua, 1);
    open_frozen(lua, 3);
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, 3) != LUA_TNIL) return 1;
    lua_settop(lua, 2);
    if (!lua_isfunction(lua, lua_upvalueindex(1))) {
        lua_gettable(lua, lua_upvalueindex(1));
        return 1;
    }
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, 2, 1);
    return 1;
}

/// Calls `visit` with each key and value of a table on top of the stack.
template <class Visit>
void for_each_entry(lua_State* lua, int table, const Visit& visit) {
    for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) visit();
}

class Freezer {
public:
    explicit Freezer(lua_State* lua) : lua_(lua), seen_(lua_gettop(lua) + 1), queue_(seen_ + 1) {
        lua_newtable(lua);
        lua_newtable(lua);
        reach(seen_ - 1);
    }

    void run(const std::function<void()>& visit_function) {
        for (lua_Integer next = 1; next <= queued_; ++next) {
            if (lua_rawgeti(lua_, queue_, next) == LUA_TTABLE) {
                freeze(lua_gettop(lua_));
            } else {
                for (int upvalue = 1; lua_getupvalue(lua_, -1, upvalue) != nullptr; ++upvalue) {
                    reach(-1);
                    lua_pop(lua_, 1);
                }
                visit_function();
            }
            lua_settop(lua_, queue_);
        }
        lua_settop(lua_, seen_ - 2);
    }

private:
    /// A C function's upvalues are its own affair.
    void reach(int index) {
        index = lua_absindex(lua_, index);
        const bool is_lua_function =
            lua_isfunction(lua_, index) && lua_iscfunction(lua_, index) == 0;
        if (!lua_istable(lua_, index) && !is_lua_function) return;
        lua_pushvalue(lua_, index);
        const bool known = lua_rawget(lua_, seen_) != LUA_TNIL;
        lua_pop(lua_, 1);
        if (known) return;
        lua_pushvalue(lua_, index);
        lua_pushboolean(lua_, 1);
        lua_rawset(lua_, seen_);
        lua_pushvalue(lua_, index);
        lua_rawseti(lua_, queue_, ++queued_);
    }

    /// Pushes a copy of a table, and queues all that it holds.
    void push_copy(int table) {
        lua_newtable(lua_);
        const int copy = lua_gettop(lua_);
        for_each_entry(lua_, table, [&] {
            reach(-2);
            reach(-1);
            lua_pushvalue(lua_, -2);
            lua_pushvalue(lua_, -2);
            lua_rawset(lua_, copy);
        });
    }

    void freeze(int table) {
        push_copy(table);
        const int contents = table + 1;
        for_each_entry(lua_, contents, [&] {
            lua_pushvalue(lua_, -2);
            lua_pushnil(lua_);
            lua_rawset(lua_, table);
        });

        if (lua_getmetatable(lua_, table) == 0) lua_newtable(lua_);
        push_copy(contents + 1);
        const int meta = contents + 2;
        lua_pushvalue(lua_, contents);
        lua_rawseti(lua_, meta, contents_key);
        if (lua_getfield(lua_, meta, "__index") == LUA_TNIL) {
            lua_pushvalue(lua_, contents);
        } else {
            lua_pushcclosure(lua_, &frozen_index, 1);
        }
        lua_setfield(lua_, meta, "__index");
        lua_pushcfunction(lua_, &frozen_write);
        lua_setfield(lua_, meta, "__newindex");
        if (lua_getfield(lua_, meta, "__len") == LUA_TNIL) lua_pushcfunction(lua_, &frozen_length);
        lua_setfield(lua_, meta, "__len");
        lua_settop(lua_, meta);
        lua_setmetatable(lua_, table);
    }

    lua_State* lua_;
    int seen_;
    int queue_;
    lua_Integer queued_ = 0;
};

}  // namespace

void freeze_all(lua_State* lua, const std::function<void()>& visit_function) {
    luaL_checkstack(lua, LUA_MINSTACK, nullptr);
    Freezer{lua}.run(visit_function);
}

bool is_frozen(lua_State* lua, int index) {
    if (!lua_istable(lua, index) || lua_getmetatable(lua, index) == 0) return false;
    const bool frozen = lua_rawgeti(lua, -1, contents_key) != LUA_TNIL;
    lua_pop(lua, 2);
    return frozen;
}

void open_frozen(lua_State* lua, int index) {
    if (!is_frozen(lua, index)) return;
    index = lua_absindex(lua, index);
    lua_getmetatable(lua, index);
    lua_rawgeti(lua, -1, contents_key);
    lua_replace(lua, index);
    lua_pop(lua, 1);
}

int frozen_length(lua_State* lua) {
    open_frozen(lua, 1);
    lua_pushinteger(lua, static_cast<lua_Integer>(lua_rawlen(lua, 1)));
    return 1;
}

void refuse_frozen_write(lua_State* lua, int key_index) {
    const std::string what = lua_type(lua, key_index) == LUA_TSTRING
                                 ? fmt::format("'{:.64}'", text_at(lua, key_index))
                                 : "this table";
    throw InputError{
        "{} cannot be changed: globals, and tables made as the scripts loaded, are constant; use a "
        "local, or declare a [variable]",
        what};
}

}  // namespace sortie::script
