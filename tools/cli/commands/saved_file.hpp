#pragma once

#include <string>

#include "shared/core/files.hpp"
#include "sim/replay/saved_game.hpp"
#include "tools/replays/open_replay.hpp"

namespace sortie {

/// For --resume. Throws an InputError that names the file.
inline LoadedGame load_saved_file(const std::string& file) {
    std::ifstream stream = open_for_reading(file);
    return naming(file, [&] { return load_game(stream); });
}

}  // namespace sortie
