#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>

namespace sortie {

// These do what the standard library cannot, on POSIX systems and on Windows. Each sets errno if
// it fails.

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using SystemFile = std::unique_ptr<std::FILE, CloseFile>;

enum class Opening : std::uint8_t {
    existing,
    existing_or_new,
    only_new,
    emptied,
    /// If it is new, only its owner can read it. On Windows it has the rights of its folder.
    emptied_private,
};

/// Opens a file for writing. No child process inherits it, and it can be removed while it is open.
SystemFile open_for_writing(const std::filesystem::path& path, Opening opening);
/// The lock lasts until the file is closed, and stops no reader. If another holds it, errno is
/// EWOULDBLOCK.
bool try_to_lock(std::FILE* file);
bool truncate_to(std::FILE* file, std::size_t size);
/// Waits until what was flushed is on the disk.
bool sync_to_disk(std::FILE* file);

}  // namespace sortie
