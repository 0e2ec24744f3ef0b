#pragma once

#include <filesystem>

#include "shared/bake/bake.hpp"

namespace sortie {

inline constexpr std::uintmax_t max_cache_bytes = 512U << 20U;

/// Returns SORTIE_CACHE_DIR or else the user's usual folder, or nothing if that variable is empty.
std::optional<std::filesystem::path> user_cache_folder();

/// Keeps a file for each navmesh, and removes those used longest ago to stay within `limit` bytes.
/// It never fails: a folder that cannot be used only means baking again.
BakeCache folder_cache(const std::filesystem::path& folder, std::uintmax_t limit = max_cache_bytes);

}  // namespace sortie
