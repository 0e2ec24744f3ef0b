#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "sim/match_setup.hpp"
#include "tools/cli/commands/level_flags.hpp"

namespace sortie {

struct Stage;

/// --pack, --level, --start-level, --difficulty and --param, with the flags for baking a mesh.
class GameFlags {
public:
    /// This object must outlive the parse.
    void declare(CommandLine& command);
    /// Leaves out --param, for a command that plays rules of its own.
    void declare_without_params(CommandLine& command);

    bool given() const {
        return has_params() || !(pack_ + level_ + start_level_ + difficulty_).empty();
    }
    bool has_params() const { return !params_.empty(); }
    // These two throw InputError.
    /// Prints each level's warnings, unless they are to go elsewhere.
    std::shared_ptr<const Stage> open(std::function<void(const std::string&)> warn = {}) const;
    /// Adds the difficulty and the params to `setup`. Call it outside any braces that initialise a
    /// struct, since GCC 12 may destroy a member twice if one of those throws.
    MatchSetup setup(const Stage& stage, MatchSetup setup = {}) const;

private:
    std::string pack_;
    std::string level_;
    std::string start_level_;
    std::string difficulty_;
    std::vector<std::string> params_;
    LevelFlags bake_;
};

}  // namespace sortie
