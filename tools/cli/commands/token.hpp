#pragma once

#include "tools/cli/command_line.hpp"

namespace sortie {

/// `sortie token key`, `issue` and `show`.
void add_token_commands(CommandLine& root);

}  // namespace sortie
