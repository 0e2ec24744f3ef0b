#pragma once

#include <string>

#include "shared/bake/bake.hpp"
#include "tools/cli/command_line.hpp"

namespace sortie {

/// The import and bake flags of every command that takes a mesh.
class LevelFlags {
public:
    /// This object must outlive the parse.
    void declare(CommandLine& command);

    /// The options use the user's cache, and show progress on a terminal. Throws InputError.
    BakeOptions options() const;

private:
    BakeOptions given_;
    std::string up_ = "y";
    std::string bounds_;
    bool no_cache_ = false;
};

/// Reads as many numbers as `shape` shows, such as "X,Y,Z". Throws InputError.
std::vector<float> parse_coordinates(std::string_view flag, std::string_view shape,
                                     std::string_view text);

}  // namespace sortie
