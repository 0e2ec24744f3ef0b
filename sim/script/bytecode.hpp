#pragma once

#include <string>
#include <vector>

#include "shared/content/faults.hpp"
#include "sim/script/sandbox.hpp"

namespace sortie::script {

/// A name that a function's code has, and where.
struct Mention {
    /// This is the global that the name is a field of, or the first argument to, as in `vars.held`
    /// and `zone("relay")`. It is empty where the name is itself a global that is read.
    std::string global;
    std::string name;
    SourceLocation location;
};

// These two read the Lua function on top of the stack, with those inside it, and charge for its
// size.

/// Lists where it assigns to a local of the code around it.
std::vector<Mention> find_upvalue_writes(lua_State* lua);
std::vector<Mention> find_mentions(lua_State* lua);

}  // namespace sortie::script
