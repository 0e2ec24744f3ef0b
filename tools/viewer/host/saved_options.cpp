#include "tools/viewer/host/saved_options.hpp"

#include "shared/core/error.hpp"
#include "shared/core/files.hpp"
#include "shared/core/parse_json.hpp"
#include "shared/core/text.hpp"

namespace sortie::viewer {
namespace {

constexpr std::size_t most_option_bytes = 65'536;

/// The browser's own storage goes by port, and so might not outlast a run.
std::filesystem::path options_file() {
    const auto folder = [](const char* variable) {
        const char* value = std::getenv(variable);
        return std::filesystem::path{value ? value : ""};
    };
    if (const auto config = folder("XDG_CONFIG_HOME"); !config.empty())
        return config / "sortie/viewer.json";
    if (const auto home = folder("HOME"); !home.empty()) return home / ".config/sortie/viewer.json";
    throw InputError{"there is nowhere to keep the options; set HOME or XDG_CONFIG_HOME"};
}

Json read_options(const std::filesystem::path& file) {
    std::error_code ignored;  // A file that cannot be reached cannot be written, which says why.
    if (!exists(file, ignored)) return Json::object();
    const std::string text = decode_text(read_file(file, most_option_bytes));
    try {
        Json options = text.empty() ? Json::object() : parse_json(text);
        if (!options.is_object()) throw InputError{"it is not a JSON object"};
        return options;
    } catch (const InputError& error) {
        throw InputError{"{}: {}\nNo option is read or saved until you mend or delete that file.",
                         file.string(), printable(error.what())};
    }
}

}  // namespace

Json update_saved_options(const Json& changes) {
    if (!changes.is_object()) throw InputError{"the options of a request must be a JSON object"};
    const std::filesystem::path file = options_file();
    Json options = read_options(file);
    if (changes.empty()) return options;

    options.merge_patch(changes);
    const std::string text = options.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
    if (text.size() > most_option_bytes)
        throw InputError{"the options would be over the limit of {} bytes", most_option_bytes};
    std::error_code ignored;  // Writing says what is wrong.
    create_directories(file.parent_path(), ignored);
    write_file(file, as_bytes(text));
    return options;
}

}  // namespace sortie::viewer
