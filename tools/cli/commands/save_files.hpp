#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "shared/core/files.hpp"
#include "sim/replay/saved_game.hpp"
#include "tools/replays/open_replay.hpp"

namespace sortie {

inline bool is_same_file(const std::string& one, const std::string& other) {
    const auto full = [](const std::string& name) {
        return weakly_canonical(std::filesystem::absolute(name));
    };
    return !one.empty() && !other.empty() && full(one) == full(other);
}

/// These are the files that --save and --resume name.
struct SaveFiles {
    std::string save;
    std::string resume;

    /// With one name for both, a service's first start finds nothing to resume.
    bool resumes() const {
        return !resume.empty() && (!is_same_file(save, resume) || std::filesystem::exists(resume));
    }

    /// Throws an InputError that names the file.
    LoadedGame load() const {
        std::ifstream stream = open_for_reading(resume);
        return naming(resume, [&] { return load_game(stream); });
    }

    /// Copies a save that is about to be replaced without being resumed, and gives a warning.
    std::optional<std::string> keep_previous() const {
        if (save.empty() || !std::filesystem::is_regular_file(save) || is_same_file(save, resume))
            return std::nullopt;
        std::filesystem::copy_file(save, save + ".previous",
                                   std::filesystem::copy_options::overwrite_existing);
        return save + " will be replaced, as it is not resumed; " + save + ".previous is a copy";
    }
};

}  // namespace sortie
