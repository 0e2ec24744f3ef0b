#include "shared/rules/ai/trees/tree_files.hpp"

#include "shared/core/error.hpp"
#include "shared/rules/ai/trees/standard_tree.hpp"

namespace sortie {
namespace {

std::string path_beside(const std::string& file, const std::string& relative) {
    return plain_path(file.substr(0, file.rfind('/') + 1) + relative);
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

}  // namespace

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
            const std::string path = path_beside(file.name(), child.attribute("path").value());
            const XmlFile* included = path.empty() ? nullptr : find(path);
            if (!included) file.refuse(child, fmt::format("the pack has no .xml file '{}'", path));
            gather(*included, document, visited);
        }
    }
}

TreeDocument TreeFiles::open(const std::string& path) {
    const XmlFile* file = find(plain_path(path));
    if (!file)
        throw InputError{"the pack has no .xml file '{}'; give its path from the pack's root",
                         path};
    TreeDocument document;
    std::vector<const XmlFile*> visited;
    gather(*file, document, visited);

    const Element root = file->root();
    document.main = root.attribute("main_tree_to_execute").value();
    if (document.main.empty()) {
        const auto own = root.children("BehaviorTree");
        if (std::distance(own.begin(), own.end()) != 1)
            file->refuse(root, "it needs exactly one <BehaviorTree>, or a main_tree_to_execute");
        document.main = own.begin()->attribute("ID").value();
    }
    if (!document.trees.contains(document.main))
        file->refuse(root, fmt::format("there is no tree '{}'", document.main));
    return document;
}

}  // namespace sortie
