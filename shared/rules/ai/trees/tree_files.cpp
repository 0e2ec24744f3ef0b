#include "shared/rules/ai/trees/tree_files.hpp"

#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "shared/core/error.hpp"
#include "shared/rules/ai/trees/standard_tree.hpp"

namespace sortie {
namespace {

std::string included_path(const XmlFile& file, Element include) {
    const std::string folder = file.name().substr(0, file.name().rfind('/') + 1);
    return plain_path(folder + std::string{trimmed_value(include.attribute("path"))});
}

void define_tree(std::map<std::string, Site>& known, const Site& site) {
    const std::string id = site.element.attribute("ID").value();
    if (id.empty()) site.refuse(fmt::format("<{}> needs an ID", site.element.name()));
    if (known.size() == max_trees_in_reach)
        site.refuse(
            fmt::format("a file and those it includes may have {} trees", max_trees_in_reach));
    const auto [earlier, added] = known.try_emplace(id, site);
    if (added || tag_of(site.element) == "SubTree") return;
    const auto& [file, element] = earlier->second;
    site.refuse(fmt::format("the tree '{}' is already defined at {}:{}", id, file->name(),
                            file->line_of(element)));
}

/// Lists every <SubTree> in the document's trees.
std::vector<Element> calls_in(const TreeDocument& document) {
    std::vector<Element> calls;
    for (const auto& [id, site] : document.trees) {
        // The search never succeeds, and so visits every element, without recursion.
        site.element.find_node([&](Element element) {
            if (tag_of(element) == "SubTree") calls.push_back(element);
            return false;
        });
    }
    return calls;
}

/// Tells whether some call lacks its tree, or a model to give a blank port its default.
bool is_incomplete(const TreeDocument& document) {
    return std::ranges::any_of(calls_in(document), [&](Element call) {
        const std::string id = call.attribute("ID").value();
        const auto is_blank_port = [](pugi::xml_attribute attribute) {
            return !std::string_view{attribute.name()}.starts_with('_') &&
                   trimmed_value(attribute).empty();
        };
        return !document.trees.contains(id) || (!document.subtree_models.contains(id) &&
                                                !call.find_attribute(is_blank_port).empty());
    });
}

/// Editors name no main tree unless they are asked to. It is then the one that no other calls,
/// among the file's own trees or, if it has none, among those that it includes.
std::string main_tree_of(const XmlFile& file, const TreeDocument& document) {
    const Element root = file.root();
    if (const std::string_view named = trimmed_value(root.attribute("main_tree_to_execute"));
        !named.empty())
        return std::string{named};
    const bool has_own = !root.child("BehaviorTree").empty();
    std::set<std::string> candidates;
    for (const auto& [id, site] : document.trees) {
        if (!has_own || site.file == &file) candidates.insert(id);
    }
    if (candidates.empty()) file.refuse(root, "it needs a <BehaviorTree>");
    if (candidates.size() == 1) return *candidates.begin();

    std::set<std::string> uncalled = candidates;
    for (const Element call : calls_in(document)) uncalled.erase(call.attribute("ID").value());
    if (uncalled.size() != 1) {
        file.refuse(root, fmt::format("<root> needs a main_tree_to_execute, to choose among: {}",
                                      fmt::join(uncalled.empty() ? candidates : uncalled, ", ")));
    }
    return *uncalled.begin();
}

}  // namespace

std::string_view trimmed_value(pugi::xml_attribute attribute) {
    // The parser has turned tabs and line ends into spaces.
    std::string_view text = attribute.value();
    while (text.starts_with(' ')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    return text;
}

const XmlFile* TreeFiles::find(const std::string& path) {
    if (path.empty())
        return &files_.try_emplace(path, "standard tree", as_bytes(standard_tree)).first->second;
    const auto file = pack_.find(path);
    if (file == pack_.end() || !is_xml(path)) return nullptr;
    return &files_.try_emplace(path, path, file->second).first->second;
}

void TreeFiles::gather(const XmlFile& file, TreeDocument& document,
                       std::vector<const XmlFile*>& visited) {
    if (std::ranges::count(visited, &file) > 0) return;
    visited.push_back(&file);
    const Element root = file.root();
    if (tag_of(root) != "root") file.refuse(root, "the root element must be <root>");
    if (root.attribute("BTCPP_format").as_int(4) != 4) file.refuse(root, "BTCPP_format must be 4");

    for (const Element child : file.children(root, {"BehaviorTree", "include", "TreeNodesModel"})) {
        if (tag_of(child) == "BehaviorTree") {
            define_tree(document.trees, {&file, child});
        } else if (tag_of(child) == "TreeNodesModel") {
            for (const Element model : child.children("SubTree"))
                define_tree(document.subtree_models, {&file, model});
        } else {
            if (!child.attribute("ros_pkg").empty())
                file.refuse(child, "'ros_pkg' is not supported");
            if (visited.size() > max_tree_includes)
                file.refuse(child,
                            fmt::format("at most {} files may be included", max_tree_includes));
            const std::string path = included_path(file, child);
            const XmlFile* included = path.empty() ? nullptr : find(path);
            if (!included) file.refuse(child, fmt::format("the pack has no .xml file '{}'", path));
            gather(*included, document, visited);
        }
    }
}

const std::multimap<std::string, const XmlFile*>& TreeFiles::projects_by_member() {
    if (projects_by_member_) return *projects_by_member_;
    std::multimap<std::string, const XmlFile*> found;
    for (const auto& [path, contents] : pack_) {
        const XmlFile* project = is_tree_project(path) ? find(path) : nullptr;
        if (project == nullptr) continue;
        for (const Element include : project->root().children("include"))
            found.emplace(included_path(*project, include), project);
    }
    return projects_by_member_.emplace(std::move(found));
}

TreeDocument TreeFiles::open(const std::string& path) {
    const XmlFile* file = find(plain_path(path));
    if (!file)
        throw InputError{"the pack has no .xml file '{}'; give its path from the pack's root",
                         path};
    TreeDocument document;
    std::vector<const XmlFile*> visited;
    gather(*file, document, visited);

    document.main = main_tree_of(*file, document);
    // A file that is complete stays independent of the projects, and of any fault in them.
    if (!document.trees.contains(document.main) || is_incomplete(document)) {
        const auto [first, last] = projects_by_member().equal_range(file->name());
        for (auto project = first; project != last; ++project)
            gather(*project->second, document, visited);
    }
    if (!document.trees.contains(document.main))
        file->refuse(file->root(), fmt::format("there is no tree '{}'", document.main));
    return document;
}

}  // namespace sortie
