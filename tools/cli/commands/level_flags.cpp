#include "tools/cli/commands/level_flags.hpp"

#include <algorithm>
#include <cstdio>

#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <unistd.h>

#include "loaders/levels/cache.hpp"
#include "shared/core/error.hpp"
#include "shared/core/number_within.hpp"
#include "tools/cli/progress.hpp"

namespace sortie {
namespace {

void show_progress(std::size_t done, std::size_t total) {
    if (done == total) {
        fmt::print(stderr, "{}", clear_line);
    } else {
        fmt::print(stderr, "{}baking: {} of {} tiles\r", clear_line, done, total);
    }
}

}  // namespace

void LevelFlags::declare(CommandLine& command) {
    const auto setting = [&](const char* flag, float NavSettings::* member, const char* help) {
        command.number(flag, given_.nav.*member, least_nav_settings.*member,
                       greatest_nav_settings.*member, help);
    };
    command.number("--scale", given_.scale, 1e-6F, 1e6F, "Metres in one unit of the mesh")
        .choice("--up", up_, {"y", "z"}, "The mesh's axis that points up")
        .text("--bounds", bounds_, "Keep only X0,Y0,Z0,X1,Y1,Z1, after scaling and turning");
    setting("--agent-radius", &NavSettings::agent_radius, "Metres that walkers keep from walls");
    setting("--agent-height", &NavSettings::agent_height, "Metres of headroom that they need");
    setting("--agent-climb", &NavSettings::agent_climb, "Metres that they can step up");
    setting("--max-slope", &NavSettings::max_slope, "Degrees of the steepest walkable slope");
    setting("--cell-size", &NavSettings::cell_size, "Metres across a voxel");
    setting("--cell-height", &NavSettings::cell_height, "Metres up a voxel");
    command.number("--bake-threads", given_.threads, 0, 256, "Threads to bake on; 0 is every core")
        .flag("--no-cache", no_cache_, "Bake afresh, and leave the cache of navmeshes alone");
}

BakeOptions LevelFlags::options() const {
    BakeOptions options = given_;
    options.up = up_ == "z" ? UpAxis::z : UpAxis::y;
    if (!bounds_.empty()) {
        const std::vector<float> at = parse_coordinates("--bounds", "X0,Y0,Z0,X1,Y1,Z1", bounds_);
        options.bounds = Box{{at[0], at[1], at[2]}, {at[3], at[4], at[5]}};
    }
    if (isatty(STDERR_FILENO) != 0) options.progress = show_progress;
    if (const auto folder = user_cache_folder(); folder && !no_cache_) {
        options.cache = folder_cache(*folder);
    }
    return options;
}

std::vector<float> parse_coordinates(std::string_view flag, std::string_view shape,
                                     std::string_view text) {
    std::vector<std::string> words;
    boost::split(words, text, [](char letter) { return letter == ','; });
    bool valid = std::ssize(words) == std::ranges::count(shape, ',') + 1;
    std::vector<float> numbers;
    for (std::string& word : words) {
        boost::trim(word);
        const auto number = number_within<float>(word);
        valid = valid && number.has_value();
        numbers.push_back(number.value_or(0));
    }
    if (!valid) throw InputError{"{} must be {} in metres, not '{}'", flag, shape, text};
    return numbers;
}

}  // namespace sortie
