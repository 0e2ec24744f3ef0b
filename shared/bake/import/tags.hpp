#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "shared/bake/geometry.hpp"

namespace sortie {

/// A word in an object's name such as "sortie:enemy_spawn:gate" or "sortie:decoration".
struct Tag {
    std::string kind;
    std::string label;
};

/// Ignores the ".001" or "_2" that editors add to the names of copies.
std::optional<Tag> find_tag(std::string_view name);

/// Returns nothing for a kind of marker. Throws InputError if `kind` is neither that nor a role.
std::optional<Role> role_named(std::string_view kind);

std::string lower_case(std::string_view text);

}  // namespace sortie
