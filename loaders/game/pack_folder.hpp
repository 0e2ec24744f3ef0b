#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "shared/content/pack.hpp"

namespace sortie {

/// Files and folders of any kind that are looked at in one pack.
inline constexpr std::size_t max_pack_folder_entries = 100'000;
inline constexpr int max_pack_folder_depth = 16;

/// Every file of a pack that is held in memory, levels included, by its plain path.
using PackFiles = std::map<std::string, Bytes>;

// Everything here throws InputError, and nothing follows a path or a link out of the pack.

/// Lists every file that is not hidden, by its path from the root.
std::vector<std::string> list_pack_files(const std::filesystem::path& folder);

/// Tells whether it is TOML or XML, but neither a level's markers nor an editor's model.
bool holds_definitions(std::string_view path);
/// A test, and an editor's annotations, are no part of what is played.
bool holds_script(std::string_view path);
bool is_pack_test(std::string_view path);

/// Adds the text files of a folder for which `wanted` holds. Throws InputError.
void add_pack_files(Pack& pack, const std::filesystem::path& folder,
                    bool (*wanted)(std::string_view path));

/// Reads the definition files as UTF-8 with plain line ends, so that how they were saved does not
/// change the pack's hash.
Pack read_pack_folder(const std::filesystem::path& folder);
/// Gives the pack that a folder of these files would.
Pack read_pack_files(const PackFiles& files);

/// Reads any one file of a pack. An empty `folder` is the built-in game.
std::optional<Bytes> read_pack_file(const std::filesystem::path& folder, const std::string& path);

Pack built_in_pack();

/// Writes the built-in game into a folder that is new or empty.
void write_built_in_pack(const std::filesystem::path& folder);

}  // namespace sortie
