#include "server/storage/durable_file.hpp"

#include <cerrno>
#include <cstdio>

#include "server/storage/system_file.hpp"
#include "shared/core/error.hpp"
#include "shared/core/files.hpp"

namespace sortie {

namespace {

[[noreturn]] void abandon_draft(const std::filesystem::path& path, int cause) {
    std::error_code ignored;
    std::filesystem::remove(draft_of(path), ignored);
    fail_to_write(path, cause);
}

void write_draft(const std::filesystem::path& path, ByteView contents,
                 Opening opening = Opening::emptied) {
    SystemFile file = open_for_writing(draft_of(path), opening);
    if (!file) abandon_draft(path, errno);
    // A file that its owner made private stays so.
    std::error_code absent;
    const std::filesystem::perms earlier = std::filesystem::status(path, absent).permissions();
    if (!absent && opening == Opening::emptied)
        std::filesystem::permissions(draft_of(path), earlier & std::filesystem::perms::all, absent);
    const bool whole =
        (contents.empty() || std::fwrite(contents.data(), contents.size(), 1, file.get()) == 1) &&
        std::fflush(file.get()) == 0 && sync_to_disk(file.get());
    const int cause = errno;
    file.reset();
    if (!whole) abandon_draft(path, cause);
}

std::error_code keep_draft(const std::filesystem::path& path) {
    std::error_code error;
    std::filesystem::rename(draft_of(path), path, error);
    return error;
}

void replace_with(const std::filesystem::path& path, ByteView contents, Opening opening) {
    write_draft(path, contents, opening);
    if (const std::error_code error = keep_draft(path))
        abandon_draft(path, error.default_error_condition().value());
}

}  // namespace

std::filesystem::path draft_of(std::filesystem::path path) {
    // The name is always the same, so that crashes leave one at most.
    return path += ".tmp";
}

void write_privately(const std::filesystem::path& path, ByteView contents) {
    replace_with(path, contents, Opening::emptied_private);
}

void write_durably(const std::filesystem::path& path, ByteView contents) {
    replace_with(path, contents, Opening::emptied);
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
    const std::error_code cause = keep_draft(path);
    if (!cause) return;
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
