#include "shared/rules/mode/prepare.hpp"

#include <fmt/format.h>

namespace sortie {

void prepare_level_scripts(Content& content, const Node& document, Faults& faults) {
    Catalogue<LevelScriptDef>& scripts = content.script;
    const std::size_t count = scripts.names.size();
    for (std::size_t i = 0; i < count; ++i) {
        scripts.definitions[i].place.value = document.find("script")->children[i].place;
    }
    if (!scripts.sound) return;

    // A script is in order once all that it comes after are. Those left over wait on a circle.
    std::vector<std::size_t> waiting(count);
    std::vector<std::vector<std::size_t>> followers(count);
    std::vector<std::size_t> ordered;
    for (std::size_t i = 0; i < count; ++i) {
        const LevelScriptDef& script = scripts.definitions[i];
        waiting[i] = script.after.size();
        if (waiting[i] == 0) ordered.push_back(i);
        for (const Ref<LevelScriptDef>& earlier : script.after) {
            followers[earlier.id.raw].push_back(i);
            if (scripts[earlier].level.id == script.level.id) continue;
            faults.add(script.place.value,
                       fmt::format("'after' names '{}', which is a script of another level",
                                   earlier.name));
            scripts.sound = false;
        }
    }
    for (std::size_t next = 0; next < ordered.size(); ++next) {
        for (const std::size_t follower : followers[ordered[next]]) {
            --waiting[follower];
            if (waiting[follower] == 0) ordered.push_back(follower);
        }
    }
    for (std::size_t i = 0; i < count; ++i) {
        if (waiting[i] == 0) continue;
        faults.add(
            scripts.definitions[i].place.value,
            fmt::format("script '{}' can never run, as its 'after' is circular; take one link out",
                        scripts.names[i]));
        scripts.sound = false;
    }
}

}  // namespace sortie
