#pragma once

#include <functional>
#include <memory>
#include <string>

#include "sim/match_setup.hpp"
#include "tools/cli/commands/level_flags.hpp"

namespace sortie {

struct Stage;

/// --pack, --level, --start-level and --difficulty, with the flags for baking a mesh.
class GameFlags {
public:
    /// This object must outlive the parse.
    void declare(CommandLine& command);

    bool given() const { return !(pack_ + level_ + start_level_ + difficulty_).empty(); }
    // These two throw InputError.
    /// Prints each level's warnings, unless they are to go elsewhere.
    std::shared_ptr<const Stage> open(std::function<void(const std::string&)> warn = {}) const;
    MaybeId<DifficultyDef> difficulty(const Stage& stage) const;

private:
    std::string pack_;
    std::string level_;
    std::string start_level_;
    std::string difficulty_;
    LevelFlags bake_;
};

}  // namespace sortie
