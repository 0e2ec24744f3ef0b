#include "shared/rules/combat/patterns/prepare.hpp"

#include "shared/core/error.hpp"
#include "shared/rules/combat/patterns/bulletml/trace.hpp"
#include "shared/rules/combat/patterns/salvos.hpp"

namespace sortie {
namespace {

/// Each script is tried for a moment, so that a runaway shows when the pack is checked and not in
/// a match. The work is shared by all of them, so that no pack is slow to load.
constexpr int rehearsal_frames = 300;
constexpr std::int64_t rehearsal_work = 5'000'000;

struct Preparer {
    Content& content;
    const Pack& pack;
    const Node& document;
    Faults& faults;
    std::map<std::string, std::shared_ptr<const bulletml::Document>> scripts;
    std::int64_t work = rehearsal_work;

    void report(std::string_view kind, const std::string& name, const std::string& message) {
        faults.add(document.find(kind)->find(name)->place,
                   fmt::format("{} '{}': {}", kind, name, message));
    }

    void measure_paths() {
        std::size_t curves = 0;
        for (std::size_t i = 0; i < content.path.names.size(); ++i) {
            PathDef& path = content.path.definitions[i];
            curves += path.points.size() / 3;
            if (curves > max_pack_curves) {
                report("path", content.path.names[i],
                       fmt::format("a pack may have {} curves in all", max_pack_curves));
                return;
            }
            path.measure();
        }
    }

    void load_script(BulletmlDef& def) {
        def.file = plain_path(def.file);
        const auto file = pack.find(def.file);
        if (file == pack.end() || !is_xml(def.file)) {
            throw InputError{"the pack has no .xml file '{}'; give its path from the pack's root",
                             def.file};
        }
        const auto [known, is_new] = scripts.try_emplace(def.file);
        if (is_new)
            known->second = std::make_shared<bulletml::Document>(
                bulletml::parse_script(def.file, file->second));
        def.script.value = known->second;
        if (!def.script.value) return;  // It did not parse, which has been reported.
        if (def.script.value->top_actions.empty()) {
            throw InputError{"{} has no <action> whose label starts with 'top'", def.file};
        }
        const int frames =
            std::min(rehearsal_frames, math::round_to_int(60.0 * def.duration.seconds));
        bulletml::trace(*def.script.value, def.file, frames, {{0, 100}, def.rank}, {}, &work);
    }

    void load_scripts() {
        for (std::size_t i = 0; i < content.pattern.names.size(); ++i) {
            try {
                if (auto& def = content.pattern.definitions[i].bulletml) load_script(*def);
            } catch (const InputError& error) {
                report("pattern", content.pattern.names[i], error.what());
                work -= bulletml::max_steps_per_frame;
            }
        }
    }
};

}  // namespace

void prepare_projectiles(Content& content, const Pack& pack, const Node& document, Faults& faults) {
    for (ProjectileDef& projectile : content.projectile.definitions) {
        if (projectile.hitscan) projectile.life.ticks = 1;
        if (projectile.fuse) projectile.life = *projectile.fuse;
    }
    Preparer preparer{content, pack, document, faults};
    if (content.path.sound) preparer.measure_paths();
    expand_salvos(content.wave, [&](const std::string& wave, const std::string& message) {
        preparer.report("wave", wave, message);
    });
    preparer.load_scripts();
}

}  // namespace sortie
