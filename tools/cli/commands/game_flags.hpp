#pragma once

#include <memory>
#include <string>

#include "tools/cli/commands/level_flags.hpp"

namespace sortie {

struct Stage;

/// --pack and --level, with the flags for baking a mesh.
class GameFlags {
public:
    /// This object must outlive the parse.
    void declare(CommandLine& command);

    bool given() const { return !pack_.empty() || !level_.empty(); }

    /// Prints the level's warnings. Throws InputError.
    std::shared_ptr<const Stage> open() const;

private:
    std::string pack_;
    std::string level_;
    LevelFlags bake_;
};

}  // namespace sortie
