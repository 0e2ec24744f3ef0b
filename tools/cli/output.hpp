#pragma once

#include <string_view>

#include "shared/core/json.hpp"

namespace sortie {

/// Prints a result to stdout: one line of JSON, or a "key  value" line for each entry.
/// Throws InputError if it cannot be written.
void print_result(const Json& result, bool as_json);

/// Prints a result that has a format of its own. Throws InputError if it cannot be written.
void print_text(std::string_view text);

/// Prints to stderr.
void print_warning(std::string_view warning);

/// Prints to stderr, and as {"error": ...} to stdout if `as_json`.
void print_error(std::string_view message, bool as_json);

}  // namespace sortie
