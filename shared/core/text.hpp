#pragma once

#include <span>
#include <string>
#include <string_view>

#include "shared/core/bytes.hpp"

namespace sortie {

std::string to_hex(ByteView bytes);
std::string to_hex(std::uint64_t hash);

/// Escapes control characters and invalid UTF-8, so that outside text stays one plain line.
std::string printable(std::string_view text);

bool is_utf8(std::string_view text);

/// Converts a text file to UTF-8 with no byte-order mark. UTF-16 is known by its mark.
std::string decode_text(ByteView file);

/// Gives "did you mean 'x'?" if a choice is near `word`, and otherwise a list of the choices.
std::string suggest(std::string_view word, std::span<const std::string_view> choices);

}  // namespace sortie
