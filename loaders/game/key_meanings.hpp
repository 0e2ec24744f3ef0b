#pragma once

#include <string_view>
#include <typeinfo>

namespace sortie {

/// Gives the comment above a field of a struct in shared/rules, or nothing if it has none.
std::string_view meaning_of_key(const std::type_info& record, std::string_view key);

}  // namespace sortie
