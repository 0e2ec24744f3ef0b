#pragma once

#include "shared/rules/content.hpp"

namespace sortie {

/// Works out the Derived fields of paths, waves and patterns, and the life of hitscan projectiles.
/// `document` is what the content was read from.
void prepare_projectiles(Content& content, const Pack& pack, const Node& document, Faults& faults);

}  // namespace sortie
