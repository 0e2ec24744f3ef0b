#pragma once

#include "shared/rules/content.hpp"

namespace sortie {

/// Works out how the factions stand to each other, and which each agent and loadout is in.
void prepare_factions(Content& content, const Node& document, Faults& faults);

/// Looks up the tags that abilities name.
void prepare_abilities(Content& content, const Node& document, Faults& faults);

}  // namespace sortie
