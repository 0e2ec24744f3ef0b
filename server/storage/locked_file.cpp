#include "server/storage/locked_file.hpp"

#include <cerrno>

#include "shared/core/files.hpp"

namespace sortie {

std::optional<LockedFile> LockedFile::open(const std::filesystem::path& path, Opening opening) {
    LockedFile opened;
    opened.path_ = path;
    opened.file_ = open_for_writing(path, opening);
    if (!opened.file_) return std::nullopt;
    // A file system with no locks is used without them.
    opened.locked_ = try_to_lock(opened.file_.get());
    if (!opened.locked_ && errno == EWOULDBLOCK) return std::nullopt;
    return opened;
}

void LockedFile::append(ByteView bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size() ||
        std::fflush(file_.get()) != 0)
        fail_to_write(path_, errno);
}

void LockedFile::cut_to(std::size_t size) {
    if (!truncate_to(file_.get(), size) || std::fseek(file_.get(), 0, SEEK_END) != 0)
        fail_to_write(path_, errno);
}

}  // namespace sortie
