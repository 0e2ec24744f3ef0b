#include "tools/cli/commands/game_flags.hpp"

#include "loaders/game/open_game.hpp"
#include "tools/cli/output.hpp"

namespace sortie {

void GameFlags::declare(CommandLine& command) {
    command.text("--pack", pack_, "A folder of content to play, instead of the built-in game")
        .path()
        .text("--level", level_, "A baked level, .obj, .gltf or .glb, instead of the pack's levels")
        .path()
        .text("--start-level", start_level_, "Which of the pack's levels to start on")
        .text("--difficulty", difficulty_,
              "One of the pack's; the built-in game has easy, normal, hard and brutal");
    bake_.declare(command);
}

std::shared_ptr<const Stage> GameFlags::open(std::function<void(const std::string&)> warn) const {
    if (!warn) warn = print_warning;
    return open_game({pack_, level_, start_level_, bake_.options(), warn});
}

MaybeId<DifficultyDef> GameFlags::difficulty(const Stage& stage) const {
    return difficulty_.empty() ? MaybeId<DifficultyDef>{}
                               : MaybeId<DifficultyDef>::of(
                                     stage.content.difficulty.require(difficulty_, "difficulty"));
}

}  // namespace sortie
