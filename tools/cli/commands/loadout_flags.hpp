#pragma once

#include <string>
#include <vector>

#include "tools/bench/autoplay.hpp"
#include "tools/cli/command_line.hpp"

namespace sortie {

/// --loadout, which may be repeated.
class LoadoutFlags {
public:
    static constexpr std::size_t most_loadouts = 256;

    /// This object must outlive the parse.
    void declare(CommandLine& command);

    bool given() const { return !given_.empty(); }
    // These two throw InputError.
    /// Gives each name as often as its weight, spread out so that any stretch is near the mix.
    std::vector<std::string> turns() const;
    LoadoutTurns turns(const Content& content) const;

private:
    std::vector<std::string> given_;
};

}  // namespace sortie
