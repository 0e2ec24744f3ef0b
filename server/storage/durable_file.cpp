#include "server/storage/durable_file.hpp"

#include <cerrno>
#include <cstdio>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "shared/core/error.hpp"
#include "shared/core/files.hpp"

namespace sortie {

namespace {

[[noreturn]] void abandon_draft(const std::filesystem::path& path, int cause) {
    std::error_code ignored;
    std::filesystem::remove(draft_of(path), ignored);
    fail_to_write(path, cause);
}

void write_draft(const std::filesystem::path& path, ByteView contents) {
    std::FILE* file = std::fopen(draft_of(path).c_str(), "wb");
    if (!file) abandon_draft(path, errno);
    // A file that its owner made private stays so.
    if (struct stat earlier{}; stat(path.c_str(), &earlier) == 0)
        fchmod(fileno(file), earlier.st_mode & ACCESSPERMS);
    const bool whole =
        (contents.empty() || std::fwrite(contents.data(), contents.size(), 1, file) == 1) &&
        std::fflush(file) == 0 && fsync(fileno(file)) == 0;
    const int cause = errno;
    std::fclose(file);
    if (!whole) abandon_draft(path, cause);
}

}  // namespace

std::filesystem::path draft_of(std::filesystem::path path) {
    // The name is always the same, so that crashes leave one at most.
    return path += ".tmp";
}

void write_privately(const std::filesystem::path& path, ByteView contents) {
    const int file =
        open(draft_of(path).c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0) abandon_draft(path, errno);
    const ssize_t written = write(file, contents.data(), contents.size());
    const int cause = written < 0 ? errno : ENOSPC;
    fdatasync(file);  // Otherwise a power cut could leave it empty under its name.
    if (close(file) != 0 || written != std::ssize(contents)) abandon_draft(path, cause);
    if (std::rename(draft_of(path).c_str(), path.c_str()) != 0) abandon_draft(path, errno);
}

void write_durably(const std::filesystem::path& path, ByteView contents) {
    write_draft(path, contents);
    if (std::rename(draft_of(path).c_str(), path.c_str()) != 0) abandon_draft(path, errno);
}

void require_writable(const std::filesystem::path& path) {
    std::error_code ignored;
    if (std::filesystem::exists(path, ignored) && !std::filesystem::is_regular_file(path, ignored))
        throw InputError{"cannot write {}: it is not a file", path.string()};
    if (!std::filesystem::exists(path, ignored)) {
        write_draft(path, {});
        std::filesystem::remove(draft_of(path), ignored);
        return;
    }
    constexpr std::size_t most_bytes = 1U << 30U;
    write_draft(path, read_file(path, most_bytes));
    if (std::rename(draft_of(path).c_str(), path.c_str()) == 0) return;
    const std::error_code cause{errno, std::generic_category()};
    std::filesystem::remove(draft_of(path), ignored);
    throw InputError{"cannot replace {}: {}; if it is mounted by itself, mount its folder instead",
                     path.string(), cause.message()};
}

std::filesystem::path follow_links(const std::filesystem::path& path) {
    constexpr int most_links = 40;
    std::filesystem::path target = path;
    for (int links = 0; links < most_links; ++links) {
        std::error_code no_link;
        const std::filesystem::path next = std::filesystem::read_symlink(target, no_link);
        if (no_link) return target;
        target = target.parent_path() / next;
    }
    fail_to_write(path, ELOOP);
}

}  // namespace sortie
