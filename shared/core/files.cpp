#include "shared/core/files.hpp"

#include <cerrno>
#include <random>
#include <system_error>

#include "shared/core/error.hpp"

namespace sortie {
namespace {

std::error_code last_error() {
    return {errno, std::generic_category()};
}

[[noreturn]] void fail(std::string_view action, const std::filesystem::path& path,
                       std::error_code cause) {
    throw InputError{"cannot {} {}: {}", action, path.string(), cause.message()};
}

std::error_code write_whole(const std::filesystem::path& path, ByteView contents) {
    std::ofstream file{path, std::ios::binary};
    file << as_text(contents);
    file.close();
    return file ? std::error_code{} : last_error();
}

}  // namespace

std::ifstream open_for_reading(const std::filesystem::path& path) {
    std::error_code error;
    const auto status = std::filesystem::status(path, error);
    if (error) fail("read", path, error);
    if (!is_regular_file(status)) throw InputError{"cannot read {}: not a file", path.string()};
    std::ifstream file{path, std::ios::binary};
    if (!file) fail("read", path, last_error());
    return file;
}

Bytes read_file(const std::filesystem::path& path, std::size_t limit) {
    std::ifstream file = open_for_reading(path);
    const std::uintmax_t size = std::filesystem::file_size(path);
    if (size > limit) {
        throw InputError{"{} has {} bytes, and the limit is {}", path.string(), size, limit};
    }
    Bytes contents(size);
    file.read(reinterpret_cast<char*>(contents.data()), static_cast<std::streamsize>(size));
    if (!file) fail("read", path, last_error());
    return contents;
}

void write_file(const std::filesystem::path& path, ByteView contents) {
    std::error_code ignored;
    // Renaming would replace a device such as /dev/stdout instead of writing to it.
    if (is_other(std::filesystem::status(path, ignored))) {
        if (const auto error = write_whole(path, contents)) fail("write", path, error);
        return;
    }
    std::filesystem::path draft = path;
    draft += fmt::format(".{:08x}.tmp", std::random_device{}());
    std::error_code error = write_whole(draft, contents);
    if (!error) std::filesystem::rename(draft, path, error);
    if (!error) return;
    std::filesystem::remove(draft, ignored);
    fail("write", path, error);
}

}  // namespace sortie
