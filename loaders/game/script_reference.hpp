#pragma once

#include <string>

#include "shared/rules/content.hpp"

namespace sortie {

// Both are made from the bindings themselves.

/// Gives the Markdown page of the scripts' API.
std::string script_reference();

/// Gives the same as annotations for the Lua language server, with the pack's own variables if it
/// is given one.
std::string script_annotations(const Content* content = nullptr);

}  // namespace sortie
