#include "loaders/game/pack_folder.hpp"

#include <algorithm>

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/replace.hpp>

#include "loaders/game/built_in.hpp"
#include "loaders/game/content_keys.hpp"
#include "loaders/levels/paths.hpp"
#include "shared/bake/bake.hpp"
#include "shared/core/error.hpp"
#include "shared/core/files.hpp"
#include "shared/core/text.hpp"
#include "shared/rules/ai/trees/nodes.hpp"
#include "shared/rules/ai/trees/standard_tree.hpp"

namespace sortie {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view editor_settings =
    R"(# Has editors that use Taplo complete and check the pack's keys.
[[rule]]
include = ["**/*.toml"]
exclude = ["**/*.markers.toml", ".taplo.toml"]
schema.path = "pack.schema.json"
)";

fs::path real_path_in(const fs::path& folder, const std::string& path) {
    const fs::path root = fs::canonical(folder);
    fs::path real = fs::weakly_canonical(root / path);
    if (!lies_in(root, real))
        throw InputError{"'{}' leads outside the pack; copy the file in", path};
    return real;
}

template <class Action>
auto within(const fs::path& folder, const Action& action) {
    try {
        return action();
    } catch (const fs::filesystem_error& error) {
        throw InputError{"cannot read the pack {}: {}", folder.string(), error.code().message()};
    }
}

}  // namespace

bool holds_definitions(std::string_view path) {
    if (is_xml(path)) return !boost::iends_with(path, ".model.xml");
    return boost::iends_with(path, ".toml") && !boost::iends_with(path, ".markers.toml");
}

std::vector<std::string> list_pack_files(const fs::path& folder) {
    return within(folder, [&] {
        if (!fs::exists(folder / "pack.toml"))
            throw InputError{"{} is not a folder with a pack.toml; 'sortie pack new DIR' makes one",
                             folder.string()};
        std::vector<std::string> paths;
        std::size_t entries = 0;
        for (fs::recursive_directory_iterator entry{
                 folder, fs::directory_options::follow_directory_symlink};
             entry != end(entry); ++entry) {
            if (++entries > max_pack_folder_entries || entry.depth() > max_pack_folder_depth) {
                throw InputError{"{} is over the limit of {} files, or {} folders deep",
                                 folder.string(), max_pack_folder_entries, max_pack_folder_depth};
            }
            std::string path = entry->path().lexically_relative(folder).generic_string();
            if (entry->path().filename().string().starts_with('.')) {
                entry.disable_recursion_pending();
            } else if (entry->is_directory()) {
                real_path_in(folder, path);
            } else {
                paths.push_back(std::move(path));
            }
        }
        std::ranges::sort(paths);
        return paths;
    });
}

Pack read_pack_folder(const fs::path& folder) {
    Pack pack;
    std::size_t bytes = 0;
    for (const std::string& path : list_pack_files(folder)) {
        if (!holds_definitions(path)) continue;
        within(folder, [&] { return real_path_in(folder, path); });
        std::string text = decode_text(read_file(folder / path, max_document_bytes));
        boost::replace_all(text, "\r\n", "\n");
        bytes += text.size();
        pack[path] = to_bytes(as_bytes(text));
        if (pack.size() > max_pack_files || bytes > max_pack_bytes)
            throw InputError{"{} is over the limit of {} files or {} bytes of definitions",
                             folder.string(), max_pack_files, max_pack_bytes};
    }
    return pack;
}

std::optional<Bytes> read_pack_file(const fs::path& folder, const std::string& path) {
    if (folder.empty()) {
        const auto found = built_in_files().find(path);
        return found == built_in_files().end() ? std::nullopt
                                               : std::optional{to_bytes(as_bytes(found->second))};
    }
    return within(folder, [&] {
        const fs::path real = real_path_in(folder, path);
        return fs::exists(real) ? std::optional{read_file(real, max_mesh_bytes)} : std::nullopt;
    });
}

Pack built_in_pack() {
    Pack pack;
    for (const auto& [path, contents] : built_in_files()) {
        if (holds_definitions(path)) pack[path] = to_bytes(as_bytes(contents));
    }
    return pack;
}

void write_built_in_pack(const fs::path& folder) {
    try {
        if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
            throw InputError{"{} exists and is not an empty folder; choose another name",
                             folder.string()};
        }
        for (const auto& [path, contents] : built_in_files()) {
            fs::create_directories((folder / path).parent_path());
            write_file(folder / path, as_bytes(contents));
        }
        write_file(folder / "trees/nodes.model.xml", as_bytes(node_model()));
        write_file(folder / "trees/standard.model.xml", as_bytes(standard_tree));
        write_file(folder / "pack.schema.json", as_bytes(content_schema()));
        write_file(folder / ".taplo.toml", as_bytes(editor_settings));
    } catch (const fs::filesystem_error& error) {
        throw InputError{"cannot write {}: {}", folder.string(), error.code().message()};
    }
}

}  // namespace sortie
