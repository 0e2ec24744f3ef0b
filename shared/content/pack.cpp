#include "shared/content/pack.hpp"

#include <algorithm>
#include <filesystem>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <fmt/core.h>

#include "shared/content/definitions.hpp"
#include "shared/core/error.hpp"

namespace sortie {
namespace {

/// Sections of one name are joined `depth` levels down; below that, a second one is a fault.
void merge(Node& into, Node from, int depth, Faults& faults) {
    for (Node& child : from.children) {
        const auto known = std::ranges::lower_bound(into.children, child.key, {}, &Node::key);
        if (known == into.children.end() || known->key != child.key) {
            into.children.insert(known, std::move(child));
        } else if (depth > 0 && known->is<Node::Section>() && child.is<Node::Section>()) {
            merge(*known, std::move(child), depth - 1, faults);
        } else {
            faults.add(child.place, fmt::format("'{}' is already defined at {}:{}", child.key,
                                                known->place.file, known->place.line));
        }
        if (into.children.size() > max_definitions) {
            faults.add(from.place, fmt::format("a table has over {} entries", max_definitions));
            return;
        }
    }
}

}  // namespace

bool is_tree_project(std::string_view path) {
    return boost::iends_with(path, ".btproj");
}

bool is_xml(std::string_view path) {
    return boost::iends_with(path, ".xml") || is_tree_project(path);
}

bool is_lua(std::string_view path) {
    return boost::iends_with(path, ".lua");
}

std::string plain_path(std::string path) {
    if (std::ranges::any_of(path, boost::is_cntrl()))
        throw InputError{"the path '{}' has an escape in it; {}", path, backslash_advice};
    std::ranges::replace(path, '\\', '/');
    return std::filesystem::path{path}.lexically_normal().generic_string();
}

MergedFiles merge_files(const Pack& pack, Faults& faults) {
    Node merged{.place = {"pack.toml"}};
    std::size_t bytes = 0;
    for (const auto& [path, contents] : pack) bytes += contents.size();
    if (pack.size() > max_pack_files || bytes > max_pack_bytes) {
        faults.add(merged.place, fmt::format("a pack may hold {} files and {} bytes of definitions",
                                             max_pack_files, max_pack_bytes));
        return {merged, false};
    }
    bool whole = true;
    for (const auto& [path, contents] : pack) {
        if (is_xml(path) || is_lua(path)) continue;
        const std::size_t before = faults.count();
        Node file = parse_toml(path, contents, faults);
        whole = whole && faults.count() == before;
        merge(merged, std::move(file), 1, faults);
    }
    return {std::move(merged), whole};
}

}  // namespace sortie
