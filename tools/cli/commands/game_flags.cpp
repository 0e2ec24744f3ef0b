#include "tools/cli/commands/game_flags.hpp"

#include "loaders/game/open_game.hpp"
#include "shared/core/error.hpp"
#include "sim/mode/variables.hpp"
#include "tools/cli/output.hpp"

namespace sortie {

void GameFlags::declare(CommandLine& command) {
    command.texts("--param", params_,
                  "NAME=VALUE. The first value of one of the pack's match variables");
    declare_without_params(command);
}

void GameFlags::declare_without_params(CommandLine& command) {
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

MatchSetup GameFlags::setup(const Stage& stage, MatchSetup setup) const {
    if (!difficulty_.empty())
        setup.difficulty =
            MaybeId<DifficultyDef>::of(stage.content.difficulty.require(difficulty_, "difficulty"));
    // A server may make its first match much later, and a slip should show now.
    Variables trial;
    for (const std::string& param : params_) {
        if (params_.size() > max_params || param.size() > max_param_bytes)
            throw InputError{"--param may be given {} times, with {} bytes each", max_params,
                             max_param_bytes};
        try {
            trial.set_param(param, stage.content);
        } catch (const InputError& error) {
            throw InputError{"--param: {}", error.what()};
        }
    }
    setup.params = params_;
    return setup;
}

}  // namespace sortie
