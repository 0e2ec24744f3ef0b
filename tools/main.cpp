#include <sys/resource.h>

#include "tools/cli/command_line.hpp"
#include "tools/cli/commands/commands.hpp"

namespace {

/// Each bot has a socket and each recorded match a file, which the usual soft limit is too low for.
void raise_open_file_limit() {
    rlimit limit{};
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

int main(int argc, char** argv) {
    using namespace sortie;
    raise_open_file_limit();
    return static_cast<int>(CommandLine::run(argc, argv, [](CommandLine root) {
        add_demo_command(root);
        add_serve_command(root);
        add_admin_commands(root);
        add_sim_command(root);
        add_audit_command(root);
        add_loadtest_command(root);
        add_replay_commands(root);
        add_play_command(root);
        add_preview_command(root);
        add_level_commands(root);
        add_pack_commands(root);
        add_pattern_commands(root);
        add_token_commands(root);
        add_bench_commands(root);
        add_soak_command(root);
        add_version_command(root);
    }));
}
