#include <nlohmann/json.hpp>

#include "shared/core/text.hpp"
#include "sim/match.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/commands/level_flags.hpp"
#include "tools/cli/output.hpp"
#include "tools/game/open_game.hpp"
#include "tools/game/pack_folder.hpp"

namespace sortie {
namespace {

struct PackFlags {
    std::string folder;
    LevelFlags bake;
    bool json = false;

    Exit create() const {
        write_built_in_pack(folder);
        print_result({{"pack", folder}}, json);
        return Exit::success;
    }

    Exit check() const {
        const Game game = open_game({.pack = folder, .bake = bake.options()});
        // Only setting up a match holds the level's markers against the definitions.
        const Match trial{game.stage, MatchSetup{}};
        print_result({{"status", "ok"},
                      {"pack_hash", to_hex(game.stage->pack.digest)},
                      {"level_hash", to_hex(game.stage->level.digest)},
                      {"warnings", game.warnings}},
                     json);
        return Exit::success;
    }
};

}  // namespace

void add_pack_commands(CommandLine& root) {
    const auto flags = std::make_shared<PackFlags>();
    CommandLine pack = root.group("pack", "Start and check a pack of content");
    pack.command("new", "Write the built-in game out, as a starting point",
                 "sortie pack new my-game", [flags] { return flags->create(); })
        .text("DIR", flags->folder, "A new or empty folder")
        .required()
        .json(flags->json);
    CommandLine check =
        pack.command("check", "Report the faults in a pack and its level",
                     "sortie pack check my-game", [flags] { return flags->check(); });
    check.text("DIR", flags->folder, "The folder with pack.toml").required().json(flags->json);
    flags->bake.declare(check);
}

}  // namespace sortie
