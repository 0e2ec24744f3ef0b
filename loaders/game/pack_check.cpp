#include "loaders/game/pack_check.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "loaders/game/body_check.hpp"
#include "loaders/game/level_script_check.hpp"
#include "loaders/game/pack_folder.hpp"
#include "loaders/game/pack_warnings.hpp"
#include "loaders/game/rounded_rates.hpp"
#include "shared/bake/import/marker_file.hpp"
#include "shared/core/error.hpp"
#include "sim/campaign/marker_check.hpp"
#include "sim/script/script_check.hpp"

namespace sortie {

namespace {

void check_own_level(const GameSource& source, DefId<LevelDef> id, const Content& content,
                     PackReport& report, MarkerNames& markers, Faults& faults) {
    const std::string& name = content.level.name(id);
    const Name& file = content.level[id].file;
    if (file.text.empty() && !content.level.sound) return;
    try {
        const Level level{load_level(source, LevelId::of(id), content), LevelId::of(id), content,
                          faults};
        report.levels[name] = level.asset.digest;
        for (const Marker& marker : level.markers) markers[marker.kind].insert(marker.name);
        if (level.markers.empty() && !level.scripts.sound)
            faults.add(file.place, fmt::format("level '{}' has no markers; they go in {}", name,
                                               marker_file_names(plain_path(file.text)).front()));
        warn_of_idle_markers(source, name, level);
        check_level_scripts(level, content, faults);
        if (faults.count() == 0) warn_of_barred_agents(source, name, level, content);
        if (!level.scripts.end_the_level && content.match.rules.empty() &&
            std::ranges::count(level.markers, "encounter", &Marker::kind) == 0 &&
            content.furnish.encounters.empty())
            source.warn(fmt::format(
                "the level '{}' cannot be won; give it an encounter, or a script with 'win'",
                name));
    } catch (const InputError& error) {
        faults.add_lines(file.place, fmt::format("level '{}': ", name), error.what());
    }
}

PackMarkers markers_of_readable_files(Pack pack) {
    std::erase_if(pack, [](const auto& file) {
        Faults ignored;
        return !merge_files({file}, ignored).whole;
    });
    Faults listed_already;
    const std::optional<Content> content = read_content(pack, listed_already);
    return content ? pack_markers_of(*content) : PackMarkers{};
}

void check_own_scripts(const GameSource& source, const Pack& pack, const Content& content,
                       const MarkerNames& markers, Faults& faults) {
    const ScriptReport report = check_scripts(content, pack, markers, faults);
    std::ranges::for_each(report.warnings, source.warn);
    for (const std::string& path : list_pack_files(source.pack)) {
        if (holds_script(path) && std::ranges::count(report.loaded_files, path) == 0)
            source.warn(path + " is not loaded; add it to 'rules' in [match], or require it");
    }
    const bool has_level_scripts = !content.script.definitions.empty();
    if (!content.match.win_when_cleared && content.match.rules.empty() && !has_level_scripts)
        source.warn(
            "'win_when_cleared' is false and there are no scripts, so the run cannot be won");
}

/// While some file does not parse, all that can be said of a level is whether it bakes.
void bake_named_levels(GameSource source, const Pack& pack, Faults& faults) {
    source.bake.pack_markers = markers_of_readable_files(pack);
    Faults listed_already;
    const Node root = merge_files(pack, listed_already).root;
    const Node* levels = root.find("level");
    if (levels == nullptr) return;
    for (const Node& level : levels->children) {
        const Node* file = level.find("file");
        if (file == nullptr || !file->is<std::string>()) continue;
        try {
            open_pack_level(source, plain_path(std::get<std::string>(file->value)));
        } catch (const InputError& error) {
            faults.add_lines(file->place, fmt::format("level '{}': ", level.key), error.what());
        }
    }
}

}  // namespace

PackReport check_pack(GameSource source) {
    const Pack pack = read_pack_folder(source.pack);
    PackReport report{digest_of({encode_pack(pack)})};
    source.warn = [&](const std::string& warning) { report.warnings.push_back(warning); };

    Faults faults;
    const std::optional<Content> content = read_content(pack, faults);
    if (!content) bake_named_levels(source, pack, faults);
    if (content && !content->match.level && faults.count() == 0 && source.level.empty())
        source.warn("the pack names no level in its [match], so it needs --level or --start-level");
    const bool sound = content && faults.count() == 0;
    MarkerNames markers;
    for (std::uint16_t raw = 0; content && std::cmp_less(raw, content->level.names.size()); ++raw)
        check_own_level(source, {raw}, *content, report, markers, faults);
    if (content && sound && !source.level.empty()) {
        const Level level{load_level(source, {}, *content), {}, *content, faults};
        for (const Marker& marker : level.markers) markers[marker.kind].insert(marker.name);
        if (faults.count() == 0)
            warn_of_barred_agents(source, source.level.string(), level, *content);
    }
    if (content && sound) check_own_scripts(source, pack, *content, markers, faults);
    faults.raise_if_any();
    if (content) {
        warn_of_unread_files(source, *content);
        warn_of_unused_trees(source, pack, *content);
        if (content->match.rules.empty()) warn_of_no_end(source, *content);
        warn_of_rounded_rates(source, *content);
    }
    return report;
}

}  // namespace sortie
