#include "tools/cli/commands/commands.hpp"

namespace sortie {

void add_pattern_commands(CommandLine& /*root*/) {}

}  // namespace sortie
