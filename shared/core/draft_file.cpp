#include "shared/core/draft_file.hpp"

#include <cerrno>
#include <random>

#include "shared/core/error.hpp"
#include "shared/core/files.hpp"

namespace sortie {

DraftFile::DraftFile(std::filesystem::path path) : path_(std::move(path)) {
    std::error_code ignored;
    const std::filesystem::file_status status = std::filesystem::status(path_, ignored);
    // Renaming would replace a device or a pipe instead of writing to it.
    if (!exists(status) || is_regular_file(status)) {
        draft_ = fmt::format("{}.{:08x}.tmp", path_.string(), std::random_device{}());
    }
    stream_.open(draft_.empty() ? path_ : draft_, std::ios::binary);
    check_stream();
}

DraftFile::~DraftFile() {
    std::error_code ignored;
    std::filesystem::remove(draft_, ignored);
}

void DraftFile::append(ByteView bytes) {
    stream_ << as_text(bytes) << std::flush;
    check_stream();
}

void DraftFile::keep() {
    stream_.close();
    check_stream();
    std::error_code error;
    if (!draft_.empty()) std::filesystem::rename(draft_, path_, error);
    if (error) fail_to_write(path_, error.default_error_condition().value());
}

void DraftFile::check_stream() const {
    if (!stream_) fail_to_write(path_, errno);
}

}  // namespace sortie
