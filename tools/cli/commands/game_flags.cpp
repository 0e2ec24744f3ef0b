#include "tools/cli/commands/game_flags.hpp"

#include "tools/game/open_game.hpp"

namespace sortie {

void GameFlags::declare(CommandLine& command) {
    command.text("--pack", pack_, "A folder of content to play, instead of the built-in game")
        .text("--level", level_, "A baked level, .obj, .gltf or .glb, instead of the pack's level");
    bake_.declare(command);
}

std::shared_ptr<const Stage> GameFlags::open() const {
    const Game game = open_game({pack_, level_, bake_.options()});
    print_warnings(game.warnings);
    return game.stage;
}

}  // namespace sortie
