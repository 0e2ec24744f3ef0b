#pragma once

#include <filesystem>

#include "shared/bake/bake.hpp"

namespace sortie {

/// Reads a baked level, or bakes a mesh file. Throws InputError.
BakeResult open_level(const std::filesystem::path& file, const BakeOptions& options);

/// Bakes a mesh file, and refuses a level that is already baked. Throws InputError.
BakeResult bake_file(const std::filesystem::path& mesh, const BakeOptions& options);

}  // namespace sortie
