#include "shared/rules/version.hpp"

#include "shared/core/text.hpp"
#include "sim/replay/fingerprint.hpp"
#include "sim/replay/framing.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/output.hpp"

namespace sortie {

void add_version_command(CommandLine& root) {
    const auto json = std::make_shared<bool>();
    const auto print = [json] {
        print_result({{"version", SORTIE_VERSION},
                      {"rules_version", rules_version},
                      {"replay_format_version", replay_format_version},
                      {"arithmetic_fingerprint", to_hex(arithmetic_fingerprint())}},
                     *json);
        return Exit::success;
    };
    root.command("version", "Show the release, and which replays it can verify",
                 "sortie version --json", print)
        .json(*json);
}

}  // namespace sortie
