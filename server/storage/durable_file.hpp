#pragma once

#include <filesystem>

#include "shared/core/bytes.hpp"

namespace sortie {

/// Works as write_file does, but the new contents are on the disk before they replace the old, so
/// that even a power cut leaves one or the other. Throws InputError.
void write_durably(const std::filesystem::path& path, ByteView contents);

/// Works as write_durably does, but only its owner can read the file.
void write_privately(const std::filesystem::path& path, ByteView contents);

/// Gives the file that those two write first. A crash may leave it behind.
std::filesystem::path draft_of(std::filesystem::path path);

/// Throws InputError unless write_durably could put a file there. To find out, it replaces any
/// file that is there with a copy.
void require_writable(const std::filesystem::path& path);

/// Returns the file that a symbolic link names, whether or not it exists, or else the path itself.
/// Replacing the link would leave that file as it was. Throws InputError.
std::filesystem::path follow_links(const std::filesystem::path& path);

}  // namespace sortie
