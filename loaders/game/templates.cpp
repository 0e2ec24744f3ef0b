#include "loaders/game/templates.hpp"

#include "loaders/game/built_in.hpp"
#include "loaders/game/content_keys.hpp"
#include "loaders/game/script_reference.hpp"
#include "shared/core/error.hpp"
#include "shared/core/files.hpp"
#include "shared/rules/ai/trees/nodes.hpp"
#include "shared/rules/ai/trees/standard_tree.hpp"
#include "shared/rules/names.hpp"

namespace sortie {

namespace {

constexpr std::string_view taplo_settings =
    R"(# Has editors that use Taplo complete and check the pack's keys.
[[rule]]
include = ["**/*.toml"]
exclude = ["**/*.markers.toml", ".taplo.toml"]
schema.path = "pack.schema.json"
)";

constexpr std::string_view lua_settings = R"({
  "runtime.version": "Lua 5.4",
  "runtime.builtin": { "coroutine": "disable", "debug": "disable", "io": "disable", "os": "disable" },
  "workspace.library": ["sortie.d.lua"]
}
)";

std::map<std::string, std::string_view> files_of_template(std::string_view name) {
    if (index_of_name("template", name, template_names) == 0) return built_in_files();
    using std::string_view_literals::operator""sv;
    const std::map<std::string_view, std::string_view> all{
#include "template_files.inc"
    };
    std::map<std::string, std::string_view> files;
    for (const auto& [path, contents] : all) {
        if (path.starts_with(std::string{name} + '/'))
            files.emplace(path.substr(name.size() + 1), contents);
    }
    return files;
}

}  // namespace

PackFiles template_files(std::string_view name) {
    PackFiles files;
    for (const auto& [path, contents] : files_of_template(name))
        files[path] = to_bytes(as_bytes(contents));
    return files;
}

void write_template(const std::filesystem::path& folder, std::string_view name) {
    namespace fs = std::filesystem;
    const auto write = [&](const std::string& path, std::string_view contents) {
        fs::create_directories((folder / path).parent_path());
        write_file(folder / path, as_bytes(contents));
    };
    try {
        const auto files = files_of_template(name);
        if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
            throw InputError{"{} exists and is not an empty folder; choose another name",
                             folder.string()};
        }
        for (const auto& [path, contents] : files) write(path, contents);
        const Content content = read_content(read_pack_folder(folder));
        write("trees/nodes.model.xml", node_model());
        write("trees/standard.model.xml", standard_tree);
        write("pack.schema.json", content_schema());
        write(".taplo.toml", taplo_settings);
        write("sortie.d.lua", script_annotations(&content));
        write(".luarc.json", lua_settings);
    } catch (const fs::filesystem_error& error) {
        throw InputError{"cannot write {}: {}", folder.string(), error.code().message()};
    }
}

}  // namespace sortie
