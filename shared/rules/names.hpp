#pragma once

#include <span>
#include <string_view>

namespace sortie {

/// Where `name` is among `names`, in which an empty one only holds a place. Throws an InputError
/// that suggests another. `kind` says what they are names of.
std::size_t index_of_name(std::string_view kind, std::string_view name,
                          std::span<const std::string_view> names);

}  // namespace sortie
