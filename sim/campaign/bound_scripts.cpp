#include "sim/campaign/bound_scripts.hpp"

#include <fmt/format.h>

#include "shared/core/text.hpp"
#include "sim/campaign/level.hpp"

namespace sortie {

namespace {

struct Binder {
    const Level& level;
    const std::string& level_name;
    const Content& content;
    Faults& faults;
    BoundScripts bound;

    std::uint32_t marker(std::string_view kind, const Name& name) {
        if (const auto found = level.find_marker(kind, name.text)) return *found;
        bound.sound = false;
        if (faults.count() > Faults::most_listed) return 0;
        std::vector<std::string_view> names;
        for (const Marker& other : level.markers) {
            if (other.kind == kind && !other.name.empty()) names.emplace_back(other.name);
        }
        faults.add(name.place, fmt::format("the level '{}' has no {} named '{}'; {}", level_name,
                                           kind, name.text, suggest(name.text, names)));
        return 0;
    }

    BoundEvent bind(const LevelEvent& event) {
        if (event.trigger) return {Cause::trigger, marker("trigger", *event.trigger)};
        if (event.use) return {Cause::use, marker("usable", *event.use)};
        if (event.death) return {Cause::death, marker("enemy", *event.death)};
        if (event.cleared) return {Cause::cleared, marker("encounter", *event.cleared)};
        if (event.arrival) return {Cause::arrival, marker("enemy", *event.arrival)};
        return {};
    }

    void bind(const LevelAction& action, BoundScript& script) {
        if (action.start) bound.started_encounters.insert(marker("encounter", *action.start));
        if (action.open) marker("door", *action.open);
        if (action.close) marker("door", *action.close);
        if (action.send) marker("mover", *action.send);
        if (action.recall) marker("mover", *action.recall);
        if (action.checkpoint) marker("checkpoint", *action.checkpoint);
        if (action.gather) marker("checkpoint", *action.gather);
        if (action.move) {
            marker("enemy", action.move->enemy);
            marker("trigger", action.move->to);
        }
        if (action.objective)
            bound.goals[action.objective->id.raw] = bind(content.objective[*action.objective].goal);
        script.narrates |= action.narrate.has_value();
        bound.end_the_level |= action.win || action.next_level;
    }
};

}  // namespace

BoundScripts bind_scripts(const Level& level, DefId<LevelDef> id, const Content& content,
                          Faults& faults) {
    Binder binder{level, content.level.name(id), content, faults};
    std::vector<BoundScript>& list = binder.bound.list;
    std::map<std::uint16_t, std::size_t> index_by_id;
    for (std::uint16_t raw = 0; std::cmp_less(raw, content.script.names.size()); ++raw) {
        const LevelScriptDef& def = content.script.definitions[raw];
        if (def.level.name != binder.level_name) continue;
        if (list.size() == max_level_scripts) {
            faults.add(def.place.value,
                       fmt::format("a level may have {} scripts", max_level_scripts));
            binder.bound.sound = false;
            break;
        }
        index_by_id[raw] = list.size();
        list.push_back({{raw}, binder.bind(def.on)});
        list.back().repeats = def.repeat;
        for (const LevelAction& action : def.actions) binder.bind(action, list.back());
    }
    for (BoundScript& script : list) {
        for (const Ref<LevelScriptDef>& earlier : content.script[script.def].after)
            script.after.push_back(index_by_id[earlier.id.raw]);
    }
    return std::move(binder.bound);
}

}  // namespace sortie
