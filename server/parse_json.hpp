#pragma once

#include <string_view>

#include "shared/core/json.hpp"

namespace sortie {

/// Of JSON from outside. Copying a value recurses, so one of any depth would overflow the stack.
inline constexpr int max_json_depth = 64;

/// Throws InputError if it is not JSON, or is too deep.
Json parse_json(std::string_view text);
/// Null where parse_json would throw.
Json parse_json_or_null(std::string_view text);

}  // namespace sortie
