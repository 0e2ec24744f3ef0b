#include "shared/core/files.hpp"

#include <cerrno>
#include <system_error>

#include "shared/core/draft_file.hpp"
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
    DraftFile file{path};
    file.append(contents);
    file.keep();
}

void fail_to_write(const std::filesystem::path& path, int cause) {
    fail("write", path, {cause, std::generic_category()});
}

}  // namespace sortie
