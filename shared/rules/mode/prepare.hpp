#pragma once

#include "shared/rules/content.hpp"

namespace sortie {

/// Notes where each level script was written, and refuses an `after` that can never hold.
void prepare_level_scripts(Content& content, const Node& document, Faults& faults);

/// Works out the types of variables, messages and markers, and checks that the scripts are there.
void prepare_declarations(Content& content, const Pack& pack, Faults& faults);

}  // namespace sortie
