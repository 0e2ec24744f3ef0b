#pragma once

#include <algorithm>

#include "shared/core/error.hpp"
#include "shared/core/json.hpp"
#include "shared/core/text.hpp"

namespace sortie {

/// Throws InputError if the object has any key but these.
inline void allow_keys(const Json& object, std::initializer_list<std::string_view> keys) {
    for (const auto& entry : object.items()) {
        if (std::ranges::count(keys, entry.key()) == 0)
            throw InputError{"unknown key '{}'; {}", entry.key(), suggest(entry.key(), keys)};
    }
}

}  // namespace sortie
