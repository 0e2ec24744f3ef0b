#include "server/storage/locked_file.hpp"

#include <cerrno>

#include <sys/file.h>
#include <unistd.h>

#include "shared/core/files.hpp"

namespace sortie {

std::optional<LockedFile> LockedFile::open(const std::filesystem::path& path, const char* mode) {
    LockedFile opened;
    opened.path_ = path;
    opened.file_.reset(std::fopen(path.c_str(), mode));
    // NOLINTNEXTLINE(clang-analyzer-unix.Stream): the pointer's deleter closes it.
    if (!opened.file_) return std::nullopt;
    // A file system with no locks is used without them.
    opened.locked_ = flock(fileno(opened.file_.get()), LOCK_EX | LOCK_NB) == 0;
    if (!opened.locked_ && errno == EWOULDBLOCK) return std::nullopt;
    return opened;
}

void LockedFile::append(ByteView bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size() ||
        std::fflush(file_.get()) != 0)
        fail_to_write(path_, errno);
}

void LockedFile::cut_to(std::size_t size) {
    if (ftruncate(fileno(file_.get()), static_cast<off_t>(size)) != 0 ||
        std::fseek(file_.get(), 0, SEEK_END) != 0)
        fail_to_write(path_, errno);
}

}  // namespace sortie
