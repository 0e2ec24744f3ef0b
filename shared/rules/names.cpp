#include "shared/rules/names.hpp"

#include <algorithm>
#include <vector>

#include "shared/core/error.hpp"
#include "shared/core/text.hpp"

namespace sortie {

std::size_t index_of_name(std::string_view kind, std::string_view name,
                          std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, name);
    if (found != names.end() && !name.empty())
        return static_cast<std::size_t>(found - names.begin());

    std::vector<std::string_view> choices(names.begin(), names.end());
    std::erase(choices, "");
    throw InputError{"there is no {} '{}'; {}", kind, name, suggest(name, choices)};
}

}  // namespace sortie
