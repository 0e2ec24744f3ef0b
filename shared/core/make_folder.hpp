#pragma once

#include <filesystem>
#include <system_error>

#include "shared/core/error.hpp"

namespace sortie {

/// Makes the folder and any above it that are missing. Throws an InputError that names the cause.
inline void make_folder(const std::filesystem::path& path) {
    std::error_code error;
    std::filesystem::create_directories(path, error);
    if (error) throw InputError{"cannot make the folder {}: {}", path.string(), error.message()};
}

}  // namespace sortie
