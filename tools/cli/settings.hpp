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
        std::string source;  ///< This names the variable or the line, for messages.
    };

    using IsPath = std::function<bool(std::string_view value)>;
    struct Shape {
        bool list = false;
        bool text = false;
        IsPath is_path;  ///< This is empty for a flag that takes no path.
    };

    /// `flags` lists the command's flags, without their dashes. `file` may be empty. Throws
    /// InputError for a key that is no flag.
    Settings(std::string file, const std::vector<std::string>& flags);

    /// A variable holds a list with commas between its items. Throws InputError.
    std::optional<Given> find(const std::string& flag, const Shape& shape) const;

private:
    std::string file_;
    Node document_;
};

/// Kubernetes gives each container a variable such as SORTIE_PORT=tcp://10.0.0.1:7777 for a service
/// named sortie. Such a variable is no setting. Returns a warning for each of these flags that has
/// one.
std::vector<std::string> service_link_warnings(const std::vector<std::string>& flags);

}  // namespace sortie
