#include "shared/bake/import/tags.hpp"

#include <algorithm>

#include "shared/core/error.hpp"
#include "shared/core/text.hpp"
#include "shared/level/markers.hpp"

namespace sortie {
namespace {

/// Editors number their copies, as in "player_spawn_2". OBJ exporters also join the mesh's name to
/// the object's with an underscore, as in "decoration_Cube".
std::string without_suffix(std::string word) {
    for (const std::string_view role : enum_names<Role>) {
        if (word.starts_with(fmt::format("{}_", role))) return std::string{role};
    }
    word.erase(word.find_last_not_of("0123456789_-") + 1);
    return word;
}

}  // namespace

std::optional<Tag> find_tag(std::string_view name) {
    constexpr std::string_view prefix = "sortie:";
    const std::size_t start = lower_case(name).find(prefix);
    if (start == std::string::npos) return std::nullopt;

    std::string_view word = name.substr(start + prefix.size());
    word = word.substr(0, word.find_first_of(" \t."));
    const std::size_t colon = std::min(word.find(':'), word.size());
    return Tag{without_suffix(lower_case(word.substr(0, colon))),
               std::string{word.substr(std::min(colon + 1, word.size()))}};
}

std::optional<Role> role_named(std::string_view kind) {
    const auto& roles = enum_names<Role>;
    if (const auto* role = std::ranges::find(roles, kind); role != roles.end()) {
        return static_cast<Role>(role - roles.begin());
    }
    if (find_marker_kind(kind)) return std::nullopt;

    std::vector<std::string_view> known(roles.begin(), roles.end());
    for (const MarkerKind& marker : marker_kinds) known.push_back(marker.name);
    throw InputError{"there is no kind '{}'; {}", kind.substr(0, max_marker_text),
                     suggest(kind, known)};
}

std::string lower_case(std::string_view text) {
    std::string lower{text};
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

}  // namespace sortie
