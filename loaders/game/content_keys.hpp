#pragma once

#include <string>

namespace sortie {

// Both are made from the definitions' own fields, ranges, defaults and comments.

/// A JSON Schema that any of a pack's TOML files should meet.
std::string content_schema();

/// Every key, as the Markdown of docs/content-keys.md.
std::string content_reference();

}  // namespace sortie
