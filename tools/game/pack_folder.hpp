#pragma once

#include <filesystem>

#include "shared/content/pack.hpp"

namespace sortie {

/// Files and folders of any kind that are looked at in one pack.
inline constexpr std::size_t max_pack_folder_entries = 100'000;

/// Reads every .toml and .xml file under the folder, but for levels' marker files and anything
/// hidden. Throws InputError.
Pack read_pack_folder(const std::filesystem::path& folder);

Pack built_in_pack();

/// Writes the built-in game into a folder that is new or empty. Throws InputError.
void write_built_in_pack(const std::filesystem::path& folder);

}  // namespace sortie
