#pragma once

#include <map>
#include <string>
#include <string_view>

namespace sortie {

/// The files of the built-in game, by their paths in its pack.
const std::map<std::string, std::string_view>& built_in_files();

}  // namespace sortie
