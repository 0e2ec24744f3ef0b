#pragma once

#include <map>
#include <string>
#include <vector>

#include "loaders/game/open_game.hpp"

namespace sortie {

struct PackReport {
    Digest pack{};
    std::map<std::string, Digest> levels;
    std::vector<std::string> warnings;
};

/// Reads all of a pack and every level of it. Throws an InputError that lists every fault.
PackReport check_pack(GameSource source);

}  // namespace sortie
