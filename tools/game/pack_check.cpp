#include "tools/game/pack_check.hpp"

#include <set>

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

#include "shared/core/error.hpp"
#include "shared/level/markers.hpp"
#include "shared/rules/brain/trees/tree.hpp"
#include "sim/furnish/furnish.hpp"
#include "tools/game/pack_folder.hpp"
#include "tools/game/plot_check.hpp"

namespace sortie {

namespace {

std::string marker_file_of(const LevelDef& level) {
    return std::filesystem::path{plain_path(level.file.text)}
        .replace_extension(".markers.toml")
        .generic_string();
}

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
        used.insert(marker_file_of(level));
    }
    return used;
}

void warn_of_unread_files(const GameSource& source, const Content& content) {
    const std::set<std::string> used = files_in_use(content);
    for (const std::string& path : list_pack_files(source.pack)) {
        if (used.contains(path)) continue;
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

void warn_of_idle_markers(const GameSource& source, const std::string& name, const Level& level) {
    constexpr std::array<std::string_view, 7> defined{"encounter", "enemy",  "flammable", "hazard",
                                                      "prop",      "pickup", "usable"};
    const Box around = level.collision.bounds().grown(10);
    for (const Marker& marker : level.markers) {
        const auto warn = [&](const char* fault) {
            source.warn(fmt::format("level '{}': {} {}", name, describe(marker), fault));
        };
        const MarkerKind* kind = find_marker_kind(marker.kind);
        if (kind == nullptr || marker.kind == "sun" || marker.kind == "light") continue;
        if (!around.contains(marker.position)) warn("is outside the level");
        if (!marker.group.empty() && kind->belongs_to.empty())
            warn("has a 'group', which its kind does not use");
        if (!marker.definition.empty() && std::ranges::count(defined, marker.kind) == 0)
            warn("has a 'definition', which its kind does not use");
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

void check_own_level(const GameSource& source, DefId<LevelDef> id, const Content& content,
                     PackReport& report, Faults& faults) {
    const std::string& name = content.level.name(id);
    const Name& file = content.level[id].file;
    if (file.text.empty() && !content.level.sound) return;
    try {
        const Level level{load_level(source, LevelId::of(id), content), LevelId::of(id), content,
                          faults};
        report.levels[name] = level.asset.digest;
        if (level.markers.empty() && !level.scripts.sound)
            faults.add(file.place, fmt::format("level '{}' has no markers; they go in {}", name,
                                               marker_file_of(content.level[id])));
        warn_of_idle_markers(source, name, level);
        check_plot(level, content, faults);
        if (!level.scripts.end_the_level &&
            std::ranges::count(level.markers, "encounter", &Marker::kind) == 0 &&
            content.furnish.encounters.empty())
            source.warn(fmt::format(
                "the level '{}' cannot be won; give it an encounter, or a script with 'win'",
                name));
    } catch (const InputError& error) {
        faults.add_lines(file.place, fmt::format("level '{}': ", name), error.what());
    }
}

}  // namespace

PackReport check_pack(GameSource source) {
    const Pack pack = read_pack_folder(source.pack);
    PackReport report{digest_of({encode_pack(pack)})};
    source.warn = [&](const std::string& warning) { report.warnings.push_back(warning); };

    Faults faults;
    const std::optional<Content> content = read_content(pack, faults);
    if (content && !content->match.level && faults.count() == 0)
        source.warn("the pack names no level in its [match], so it needs --level or --start-level");
    for (std::uint16_t raw = 0; content && std::cmp_less(raw, content->level.names.size()); ++raw)
        check_own_level(source, {raw}, *content, report, faults);
    faults.raise_if_any();
    if (content) {
        warn_of_unread_files(source, *content);
        warn_of_no_end(source, *content);
    }
    return report;
}

}  // namespace sortie
