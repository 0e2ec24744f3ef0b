#pragma once

#include "shared/core/json.hpp"
#include "sim/mode/variables.hpp"

namespace sortie {

/// An entity becomes its id or null, a position [x, y, z], and a list an array.
Json value_json(const ScriptValue& value, ValueType type);

/// Gives an object with every variable that is declared in the scope, whether set or not.
Json variables_json(const Variables& variables, Scope scope, const Content& content);

}  // namespace sortie
