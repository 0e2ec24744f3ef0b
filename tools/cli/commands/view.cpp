#include "tools/cli/commands/commands.hpp"
#include "tools/cli/commands/page_flags.hpp"
#include "tools/viewer/host/replay_show.hpp"

namespace sortie {
namespace {

struct ViewFlags {
    std::string file;
    PageFlags page;

    Exit run() const {
        viewer::require_page();
        const auto show = naming(file, [&] { return std::make_unique<viewer::ReplayShow>(file); });
        return page.serve(*show);
    }
};

}  // namespace

void add_view_command(CommandLine& replay) {
    const auto flags = std::make_shared<ViewFlags>();
    CommandLine command =
        replay.command("view", "Watch a replay in a browser", "sortie replay view match.replay",
                       [flags] { return flags->run(); });
    command.text("FILE", flags->file, "A replay").required();
    flags->page.declare(command);
}

}  // namespace sortie
