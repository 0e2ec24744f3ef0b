#pragma once

#include <map>
#include <set>

#include "shared/rules/content.hpp"

namespace sortie {

/// For each kind of marker, these are the names that some level of a pack has.
using MarkerNames = std::map<std::string, std::set<std::string>>;

struct ScriptReport {
    std::vector<std::string> loaded_files;
    std::vector<std::string> warnings;
};

/// Loads a pack's scripts, and looks through their code for names that the pack lacks. It finds
/// those that are written out, as in `vars.held` and `spawn("bug", ...)`.
ScriptReport check_scripts(const Content& content, const Pack& pack, const MarkerNames& markers,
                           Faults& faults);

}  // namespace sortie
