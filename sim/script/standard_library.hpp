#pragma once

#include "sim/script/sandbox.hpp"

namespace sortie::script {

/// Fills the globals with the part of Lua's library that is safe and can be made deterministic.
void open_standard_library(lua_State* lua);

// These are its parts.

/// Replaces pairs, next and table.sort with functions whose order follows from the values alone.
void install_ordered_functions(lua_State* lua);

/// Makes each library function that could run for long pay for its work beforehand.
void install_charges(lua_State* lua);

/// Replaces the iterator at the index. One that is made as the scripts load has a position, which
/// is state, and so it refuses to run afterwards.
void confine_iterator(lua_State* lua, int index);

/// Bounds the steps that matching a Lua pattern could take, as it backtracks. It stops counting at
/// about `enough`.
Steps pattern_cost(std::string_view subject, std::string_view pattern, Steps enough);

}  // namespace sortie::script
