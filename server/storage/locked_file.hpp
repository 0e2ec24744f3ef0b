#pragma once

#include <filesystem>
#include <optional>

#include "server/storage/system_file.hpp"
#include "shared/core/bytes.hpp"

namespace sortie {

/// An open file that tells other servers to leave it alone. The lock ends with the process.
class LockedFile {
public:
    /// Returns nothing, and sets errno, if the file is locked or will not open.
    static std::optional<LockedFile> open(const std::filesystem::path& path, Opening opening);

    const std::filesystem::path& path() const { return path_; }
    /// This is false on a file system that has no locks.
    bool is_locked() const { return locked_; }

    // These throw InputError.
    void append(ByteView bytes);
    /// Drops all but the first `size` bytes, and appends from there on.
    void cut_to(std::size_t size);

private:
    std::filesystem::path path_;
    bool locked_ = false;
    SystemFile file_;
};

}  // namespace sortie
