// Provisional: touch this file when your command's header first appears.
#include "tools/cli/command_line.hpp"
#if __has_include("tools/cli/commands/level.hpp")
#include "tools/cli/commands/level.hpp"
#endif
#if __has_include("tools/cli/commands/token.hpp")
#include "tools/cli/commands/token.hpp"
#endif

int main(int argc, char** argv) {
    using namespace sortie;
    return static_cast<int>(CommandLine::run(argc, argv, []([[maybe_unused]] CommandLine root) {
#if __has_include("tools/cli/commands/level.hpp")
        add_level_commands(root);
#endif
#if __has_include("tools/cli/commands/token.hpp")
        add_token_commands(root);
#endif
    }));
}
