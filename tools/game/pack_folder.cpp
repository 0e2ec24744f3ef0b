#include "tools/game/pack_folder.hpp"

#include <boost/algorithm/string/predicate.hpp>

#include "shared/core/error.hpp"
#include "shared/core/files.hpp"
#include "shared/rules/brain/trees/nodes.hpp"
#include "shared/rules/brain/trees/standard_tree.hpp"
#include "tools/game/built_in.hpp"

namespace sortie {
namespace {

namespace fs = std::filesystem;

bool holds_definitions(std::string_view path) {
    if (is_xml(path)) return !boost::iends_with(path, ".model.xml");
    return boost::iends_with(path, ".toml") && !boost::iends_with(path, ".markers.toml");
}

Pack read_definition_files(const fs::path& folder) {
    Pack pack;
    std::size_t entries = 0;
    std::size_t bytes = 0;
    constexpr auto options = fs::directory_options::follow_directory_symlink;
    for (fs::recursive_directory_iterator entry{folder, options}; entry != end(entry); ++entry) {
        if (++entries > max_pack_folder_entries) {
            throw InputError{"{} holds more than the limit of {} files", folder.string(),
                             max_pack_folder_entries};
        }
        const std::string path = entry->path().lexically_relative(folder).generic_string();
        if (entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (holds_definitions(path) && !entry->is_directory()) {
            bytes += (pack[path] = read_file(entry->path(), max_document_bytes)).size();
        }
        if (pack.size() > max_pack_files || bytes > max_pack_bytes) {
            throw InputError{"{} is over the limit of {} files or {} bytes of definitions",
                             folder.string(), max_pack_files, max_pack_bytes};
        }
    }
    return pack;
}

}  // namespace

Pack read_pack_folder(const fs::path& folder) {
    try {
        if (!fs::exists(folder / "pack.toml")) {
            throw InputError{"{} is not a folder with a pack.toml; 'sortie pack new DIR' makes one",
                             folder.string()};
        }
        return read_definition_files(folder);
    } catch (const fs::filesystem_error& error) {
        throw InputError{"cannot read the pack {}: {}", folder.string(), error.code().message()};
    }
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
    } catch (const fs::filesystem_error& error) {
        throw InputError{"cannot write {}: {}", folder.string(), error.code().message()};
    }
}

}  // namespace sortie
