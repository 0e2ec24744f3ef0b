#include "loaders/game/pack_folder.hpp"

#include <algorithm>

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/replace.hpp>

#include "loaders/game/built_in.hpp"
#include "loaders/game/templates.hpp"
#include "loaders/levels/paths.hpp"
#include "shared/bake/bake.hpp"
#include "shared/core/error.hpp"
#include "shared/core/files.hpp"
#include "shared/core/text.hpp"

namespace sortie {
namespace {

namespace fs = std::filesystem;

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

using Wanted = bool (*)(std::string_view path);

void add_text_files(Pack& pack, std::string_view name, std::span<const std::string> paths,
                    Wanted wanted, const std::function<Bytes(const std::string&)>& read) {
    std::size_t bytes = 0;
    for (const auto& [path, contents] : pack) bytes += contents.size();
    for (const std::string& path : paths) {
        if (!wanted(path)) continue;
        std::string text = decode_text(read(path));
        boost::replace_all(text, "\r\n", "\n");
        bytes += text.size();
        pack[path] = to_bytes(as_bytes(text));
        if (pack.size() > max_pack_files || bytes > max_pack_bytes)
            throw InputError{"{} is over the limit of {} files or {} bytes of definitions", name,
                             max_pack_files, max_pack_bytes};
    }
}

Pack gather_pack(const std::function<void(Pack&, Wanted)>& add) {
    Pack pack;
    add(pack, &holds_definitions);
    // Lua files that a pack with no rules happens to have are no part of it, or of its hash.
    Faults told_later;
    const Node root = merge_files(pack, told_later).root;
    if (const Node* match = root.find("match"); match && match->find("rules"))
        add(pack, &holds_script);
    return pack;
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

bool is_pack_test(std::string_view path) {
    return boost::iends_with(path, "_test.lua");
}

bool holds_script(std::string_view path) {
    return is_lua(path) && !is_pack_test(path) && !path.starts_with("tests/") &&
           !boost::iends_with(path, ".d.lua");
}

void add_pack_files(Pack& pack, const fs::path& folder, bool (*wanted)(std::string_view path)) {
    add_text_files(pack, folder.string(), list_pack_files(folder), wanted,
                   [&](const std::string& path) {
                       within(folder, [&] { return real_path_in(folder, path); });
                       return read_file(folder / path, max_document_bytes);
                   });
}

Pack read_pack_folder(const fs::path& folder) {
    return gather_pack([&](Pack& pack, Wanted wanted) { add_pack_files(pack, folder, wanted); });
}

Pack read_pack_files(const PackFiles& files) {
    if (!files.contains("pack.toml")) throw InputError{"the pack's files have no pack.toml"};
    std::vector<std::string> paths;
    for (const auto& [path, contents] : files) {
        if (!path.starts_with('.') && path.find("/.") == std::string::npos) paths.push_back(path);
    }
    const auto read = [&](const std::string& path) {
        if (files.at(path).size() > max_document_bytes)
            throw InputError{"{} is over the limit of {} bytes", path, max_document_bytes};
        return files.at(path);
    };
    return gather_pack(
        [&](Pack& pack, Wanted wanted) { add_text_files(pack, "the pack", paths, wanted, read); });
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
    write_template(folder, template_names.front());
}

}  // namespace sortie
