#pragma once

#include "tools/cli/command_line.hpp"

namespace sortie {

/// `sortie level bake`, `path` and `info`.
void add_level_commands(CommandLine& root);

}  // namespace sortie
