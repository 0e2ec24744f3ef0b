#pragma once

#include <filesystem>
#include <fstream>

#include "shared/core/bytes.hpp"

namespace sortie {

// All of these throw an InputError that names the file and the cause.

std::ifstream open_for_reading(const std::filesystem::path& path);

/// Refuses a file of more than `limit` bytes before reading it.
Bytes read_file(const std::filesystem::path& path, std::size_t limit);

/// Writes beside the file and then renames, so a failure leaves any earlier file as it was.
void write_file(const std::filesystem::path& path, ByteView contents);

/// `cause` is a value of errno.
[[noreturn]] void fail_to_write(const std::filesystem::path& path, int cause);

}  // namespace sortie
