#pragma once

#include <functional>

#include "sim/script/sandbox.hpp"

// A frozen table is left empty, so that every write reaches its metatable, which refuses it. What
// it held moves to a table that no script can reach.

namespace sortie::script {

/// Freezes each table that can be reached from the one on top of the stack, which is popped.
/// `visit_function` is called once for each Lua function that is reached, with that on top.
void freeze_all(lua_State* lua, const std::function<void()>& visit_function);

bool is_frozen(lua_State* lua, int index);

/// If the table at the index is frozen, puts what it held there instead. Never let a script see it.
void open_frozen(lua_State* lua, int index);

/// This is the __len of a frozen table that had none.
int frozen_length(lua_State* lua);

[[noreturn]] void refuse_frozen_write(lua_State* lua, int key_index);

}  // namespace sortie::script
