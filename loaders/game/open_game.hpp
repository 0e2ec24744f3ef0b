#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "loaders/game/pack_folder.hpp"
#include "shared/bake/bake.hpp"
#include "sim/stage.hpp"

namespace sortie {

struct GameSource {
    std::filesystem::path pack;   ///< This is a folder, or empty for the built-in game.
    std::filesystem::path level;  ///< This is a mesh or a baked level, or empty for the pack's own.
    std::string start_level;      ///< This names a level of the pack, or is empty for its first.
    BakeOptions bake;
    /// Told of each level's warnings as that is loaded.
    std::function<void(const std::string&)> warn = [](const std::string& /*warning*/) {};
    std::shared_ptr<const PackFiles> files;  ///< If set, these take the place of `pack`.
};

/// Opens the level that a match starts on. The others are loaded on first need. Throws InputError.
std::shared_ptr<const Stage> open_game(const GameSource& source);

/// Reads or bakes a file of the pack, by its plain path. Throws InputError.
BakeResult open_pack_level(const GameSource& source, const std::string& path);

/// Reads or bakes one level. Throws InputError.
LevelFile load_level(const GameSource& source, LevelId id, const Content& content);

}  // namespace sortie
