#include "loaders/game/pack_warnings.hpp"

#include <set>

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

#include "loaders/game/pack_folder.hpp"
#include "shared/bake/import/marker_file.hpp"
#include "shared/core/error.hpp"
#include "shared/level/markers.hpp"
#include "shared/rules/ai/trees/compile.hpp"
#include "shared/rules/ai/trees/tree_files.hpp"
#include "sim/scene/furnish.hpp"

namespace sortie {
namespace {

std::set<std::string> files_in_use(const Content& content) {
    std::set<std::string> used;
    for (const AgentDef& agent : content.agent.definitions) {
        used.insert(plain_path(agent.brain.tree));
        for (const NodeLabel& label : agent.brain.compiled.value->labels) used.insert(label.file);
    }
    for (const PatternDef& pattern : content.pattern.definitions) {
        if (pattern.bulletml) used.insert(pattern.bulletml->file);
    }
    for (const LevelDef& level : content.level.definitions) {
        for (const std::string& name : marker_file_names(plain_path(level.file.text)))
            used.insert(name);
    }
    return used;
}

/// The file and line of every node that some agent runs.
std::set<std::pair<std::string, std::uint32_t>> nodes_in_use(const Content& content) {
    std::set<std::pair<std::string, std::uint32_t>> used;
    for (const AgentDef& agent : content.agent.definitions) {
        for (const NodeLabel& label : agent.brain.compiled.value->labels)
            used.emplace(label.file, label.line);
    }
    return used;
}

/// Only a warning, since a subtree may be sound when its caller gives it keys.
void try_unused_tree(const GameSource& source, const TreeDocument& document,
                     const Content& content) {
    try {
        compile_tree(document, content);
    } catch (const InputError& error) {
        const std::string_view faults = error.what();
        source.warn(fmt::format("the tree '{}' is not used, and could not be an agent's own: {}",
                                document.main, faults.substr(0, faults.find('\n'))));
    }
}

}  // namespace

void warn_of_idle_markers(const GameSource& source, const std::string& name, const Level& level) {
    constexpr std::array<std::string_view, 7> defined{"encounter", "enemy",  "flammable", "hazard",
                                                      "prop",      "pickup", "usable"};
    const Box around = level.collision.bounds().grown(10);
    for (const Marker& marker : level.markers) {
        const auto warn = [&](const char* fault) {
            source.warn(fmt::format("level '{}': {} {}", name, describe(marker), fault));
        };
        const MarkerKind* kind = find_marker_kind(marker.kind);
        if (marker.kind == "sun" || marker.kind == "light") continue;
        if (!around.contains(marker.position)) warn("is outside the level");
        if (kind == nullptr) continue;
        if (!marker.group.empty() && kind->belongs_to.empty())
            warn("has a 'group', which its kind does not use");
        if (!marker.definition.empty() && std::ranges::count(defined, marker.kind) == 0)
            warn("has a 'definition', which its kind does not use");
    }
}

void warn_of_unread_files(const GameSource& source, const Content& content) {
    const std::set<std::string> used = files_in_use(content);
    for (const std::string& path : list_pack_files(source.pack)) {
        if (used.contains(path) || is_tree_project(path)) continue;
        if (is_xml(path) && holds_definitions(path)) {
            source.warn(path +
                        " is not used, and so not checked; name it as a brain's 'tree' or a "
                        "pattern's 'bulletml.file'");
        } else if (boost::iends_with(path, ".markers.toml")) {
            source.warn(path +
                        " is not read; it must lie beside a level's mesh, and have the same name");
        } else if (!holds_definitions(path) &&
                   (boost::icontains(path, ".toml.") || boost::icontains(path, ".xml.") ||
                    boost::iends_with(path, ".tml"))) {
            source.warn(path + " is not read; its name must end in .toml or .xml");
        }
    }
}

void warn_of_unused_trees(const GameSource& source, const Pack& pack, const Content& content) {
    std::set<std::string> paths;
    for (const AgentDef& agent : content.agent.definitions) paths.insert(agent.brain.tree);
    auto tried = nodes_in_use(content);
    TreeFiles files{pack};
    for (const std::string& path : paths) {
        TreeDocument document = files.open(path);
        for (const auto& [id, site] : document.trees) {
            const Element top = site.element.first_child();
            const std::uint32_t line = site.file->line_of(top.empty() ? site.element : top);
            if (!tried.emplace(site.file->name(), line).second) continue;
            document.main = id;
            try_unused_tree(source, document, content);
        }
    }
}

void warn_of_no_end(const GameSource& source, const Content& content) {
    std::set<std::string> left;
    for (const LevelScriptDef& script : content.script.definitions) {
        for (const LevelAction& action : script.actions) {
            if (action.win) return;
            if (action.next_level) left.insert(script.level.name);
        }
    }
    if (!left.empty() && left.size() == content.level.names.size())
        source.warn("every level leads to another, so the run cannot be won; add an action 'win'");
}

}  // namespace sortie
