#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>

#include "shared/core/bytes.hpp"

namespace sortie {

/// An open file that tells other servers to leave it alone. The lock ends with the process.
class LockedFile {
public:
    /// `mode` is fopen's. Returns nothing, and sets errno, if the file is locked or will not open.
    static std::optional<LockedFile> open(const std::filesystem::path& path, const char* mode);

    const std::filesystem::path& path() const { return path_; }
    /// Throws InputError.
    void append(ByteView bytes);

private:
    struct Close {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };
    std::filesystem::path path_;
    std::unique_ptr<std::FILE, Close> file_;
};

}  // namespace sortie
