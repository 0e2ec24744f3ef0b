#pragma once

#include <filesystem>
#include <system_error>

#include "shared/core/error.hpp"

namespace sortie {

/// `cause` is a value of errno.
[[noreturn]] inline void fail_to_write(const std::filesystem::path& path, int cause) {
    throw InputError{"cannot write {}: {}", path.string(), std::generic_category().message(cause)};
}

}  // namespace sortie
