#pragma once

#include <algorithm>
#include <filesystem>

namespace sortie {

/// Whether `file` is in `folder` or below it. Both must be canonical.
inline bool lies_in(const std::filesystem::path& folder, const std::filesystem::path& file) {
    return std::ranges::mismatch(folder, file).in1 == folder.end();
}

}  // namespace sortie
