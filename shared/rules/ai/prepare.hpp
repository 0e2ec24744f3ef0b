#pragma once

#include "shared/content/pack.hpp"
#include "shared/rules/content.hpp"

namespace sortie {

/// Works out what the agents' definitions leave to be derived: trees, tags and flyers' curves.
void prepare_brains(Content& content, const Pack& pack, const Node& document, Faults& faults);

}  // namespace sortie
