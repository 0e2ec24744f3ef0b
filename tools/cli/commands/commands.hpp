#pragma once

#include "tools/cli/command_line.hpp"

// Each is defined in the source file of its command's name.

namespace sortie {

void add_admin_commands(CommandLine& root);
void add_audit_command(CommandLine& root);
void add_bench_commands(CommandLine& root);
void add_demo_command(CommandLine& root);
void add_explain_command(CommandLine& replay);
void add_level_commands(CommandLine& root);
void add_loadtest_command(CommandLine& root);
void add_pack_commands(CommandLine& root);
void add_pack_test_command(CommandLine& pack);
void add_pattern_commands(CommandLine& root);
void add_play_command(CommandLine& root);
void add_preview_command(CommandLine& root);
void add_replay_commands(CommandLine& root);
void add_serve_command(CommandLine& root);
void add_sim_command(CommandLine& root);
void add_soak_command(CommandLine& root);
void add_token_commands(CommandLine& root);
void add_verify_command(CommandLine& replay);
void add_version_command(CommandLine& root);
void add_view_command(CommandLine& replay);

}  // namespace sortie
