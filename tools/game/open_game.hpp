#pragma once

#include <filesystem>
#include <memory>

#include "shared/bake/bake.hpp"
#include "sim/stage.hpp"

namespace sortie {

struct GameSource {
    std::filesystem::path pack;   ///< A folder. Empty for the built-in game.
    std::filesystem::path level;  ///< A mesh or a baked level. Empty for the pack's own.
    BakeOptions bake;
};

struct Game {
    std::shared_ptr<const Stage> stage;
    std::vector<std::string> warnings;
};

/// Throws InputError.
Game open_game(const GameSource& source);

}  // namespace sortie
