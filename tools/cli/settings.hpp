#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "shared/content/document.hpp"

namespace sortie {

/// A command's flags as they were given in the environment or in a TOML file.
class Settings {
public:
    struct Given {
        std::vector<std::string> values;
        std::string source;  ///< For messages.
    };

    using IsPath = std::function<bool(std::string_view value)>;
    struct Shape {
        bool list = false;
        bool text = false;
        IsPath is_path;  ///< Empty for a flag that takes none.
    };

    /// `flags` are those that there are, with no dashes in front. An empty `file` is none. Throws
    /// InputError for a key that is no flag.
    Settings(std::string file, const std::vector<std::string>& flags);

    /// A variable holds a list with commas between its items. Throws InputError.
    std::optional<Given> find(const std::string& flag, const Shape& shape) const;

private:
    std::string file_;
    Node document_;
};

}  // namespace sortie
