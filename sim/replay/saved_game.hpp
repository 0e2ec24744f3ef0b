#pragma once

#include <istream>
#include <string>
#include <vector>

#include "sim/match.hpp"
#include "sim/replay/chunks.hpp"

namespace sortie {

/// The match as it stands, with its pack and every level that it could yet come to. Throws
/// InputError if one of those cannot be loaded.
std::vector<Chunk> save_game(const Match& match);

/// The file that holds them.
Bytes frame_saved_game(std::vector<Chunk> chunks);

struct LoadedGame {
    std::shared_ptr<const Stage> stage;
    World world;
    /// Its world is of older rules and could not be migrated, so it goes on from its checkpoint.
    bool from_checkpoint = false;
    std::string warning;  ///< This tells the user why, if it goes on from its checkpoint.
};

/// Migrates a game of older rules. Throws InputError.
LoadedGame load_game(std::istream& stream);

}  // namespace sortie
