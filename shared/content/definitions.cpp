#include "shared/content/definitions.hpp"

#include "shared/core/error.hpp"
#include "shared/core/text.hpp"

namespace sortie {

void refuse_name(std::string_view kind, std::string_view name, std::span<const std::string> names) {
    const std::vector<std::string_view> choices(names.begin(), names.end());
    throw InputError{"the pack has no {} '{}'; {}", kind, name, suggest(name, choices)};
}

}  // namespace sortie
