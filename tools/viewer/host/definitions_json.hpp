#pragma once

#include "shared/core/json.hpp"
#include "shared/rules/content.hpp"

namespace sortie::viewer {

/// Gives all that the page knows of a pack: sizes, texts and declarations.
Json definitions_json(const Content& content);

}  // namespace sortie::viewer
