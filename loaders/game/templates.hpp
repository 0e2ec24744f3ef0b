#pragma once

#include <array>
#include <filesystem>
#include <string_view>

#include "loaders/game/pack_folder.hpp"

namespace sortie {

/// The first is the built-in game. The others are the folders of `templates`.
inline constexpr std::array<std::string_view, 4> template_names{"campaign", "salvage", "towers",
                                                                "minimal"};

/// Throws InputError if there is no such template.
PackFiles template_files(std::string_view name);

/// Writes a pack into a new or empty folder, with the files that editors need. Throws InputError.
void write_template(const std::filesystem::path& folder, std::string_view name);

}  // namespace sortie
