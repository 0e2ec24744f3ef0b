#include "tools/cli/commands/commands.hpp"
#include "tools/cli/commands/page_flags.hpp"
#include "tools/viewer/host/preview_show.hpp"

namespace sortie {
namespace {

struct PreviewFlags {
    std::string name;
    std::string pack;
    PageFlags page;

    Exit run() const {
        viewer::require_page();
        viewer::PreviewShow show{pack, name};
        return page.serve(show);
    }
};

}  // namespace

void add_preview_command(CommandLine& root) {
    const auto flags = std::make_shared<PreviewFlags>();
    CommandLine command =
        root.command("preview", "Watch a pattern, wave, path or enemy in a browser, as you edit it",
                     "sortie preview fans --pack my-game", [flags] { return flags->run(); });
    command.text("NAME", flags->name, "Its name, or its kind and name, as in wave.fan")
        .required()
        .text("--pack", flags->pack, "The folder to read and watch, instead of the built-in game");
    flags->page.declare(command);
}

}  // namespace sortie
