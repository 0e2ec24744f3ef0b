#include "loaders/game/level_script_check.hpp"

#include <set>

#include <fmt/format.h>

#include "shared/level/markers.hpp"
#include "shared/nav/nav_graph.hpp"
#include "shared/nav/nav_query.hpp"
#include "sim/mode/encounters.hpp"

namespace sortie {

namespace {

class Rehearsal {
public:
    Rehearsal(const Level& level, const Content& content)
        : level_(level), content_(content), nav_(level.nav), has_run_(level.scripts.list.size()) {
        if (const Marker* home = home_marker(level.markers)) arrive_at(*home);
    }

    /// False if the level says nowhere that players start.
    bool play() {
        if (reached_.empty()) return false;
        for (bool progress = true; progress;) {
            progress = false;
            spread();
            for (std::size_t i = 0; i < has_run_.size(); ++i) {
                if (has_run_[i] || !is_due(level_.scripts.list[i]) ||
                    !can_happen(level_.scripts.list[i].on))
                    continue;
                has_run_[i] = progress = true;
                for (const LevelAction& action :
                     content_.script[level_.scripts.list[i].def].actions)
                    carry_out(action);
            }
        }
        return true;
    }

    /// With no script to end it, a level is won by clearing every encounter.
    void report_encounters(const SourceLocation& place, Faults& faults) const {
        for (std::uint32_t i = 0; i < level_.markers.size(); ++i) {
            if (level_.markers[i].kind == "encounter" && !can_start(i))
                faults.add(place, "the level cannot be won: " +
                                      obstacle({.cause = Cause::cleared, .marker = i}));
        }
    }

    void report(Faults& faults) const {
        for (std::size_t i = 0; i < has_run_.size(); ++i) {
            const BoundScript& script = level_.scripts.list[i];
            const LevelScriptDef& def = content_.script[script.def];
            // One that only waits on another is that one's fault.
            if (!has_run_[i] && is_due(script))
                faults.add(def.place.value,
                           fmt::format("script '{}' can never run: {}",
                                       content_.script.name(script.def), obstacle(script.on)));
            for (const LevelAction& action : def.actions) {
                if (!has_run_[i] || !action.objective) continue;
                const BoundEvent goal = level_.scripts.goals.at(action.objective->id.raw);
                if (!can_happen(goal))
                    faults.add(def.place.value,
                               fmt::format("the objective '{}' cannot be reached: {}",
                                           action.objective->name, obstacle(goal)));
            }
        }
    }

private:
    std::uint32_t index_of(std::string_view kind, const Name& name) const {
        return level_.find_marker(kind, name.text).value_or(0);
    }

    void arrive_at(const Marker& marker) {
        if (const auto place = nav_.nearest(marker.position)) reached_.insert(place->polygon);
    }

    /// Walls can be shot down, and players make any leap.
    bool is_open(const Passage& passage) const {
        return passage.gate == 0 ||
               std::ranges::all_of(
                   level_.nav.graph().gates[passage.gate - 1].fixtures, [&](FixtureId id) {
                       const Fixture& fixture = level_.collision.fixtures()[id];
                       return fixture.kind != FixtureKind::door || fixture.drive != Drive::script ||
                              opened_.contains(id);
                   });
    }

    void spread() {
        if (std::exchange(spread_for_, std::pair{opened_.size(), reached_.size()}) ==
            std::pair{opened_.size(), reached_.size()})
            return;
        std::vector<PolyRef> open(reached_.begin(), reached_.end());
        while (!open.empty()) {
            const PolyRef polygon = open.back();
            open.pop_back();
            for (const Passage& passage : level_.nav.graph().out_of(polygon)) {
                if (is_open(passage) && reached_.insert(passage.to).second)
                    open.push_back(passage.to);
            }
        }
    }

    /// It looks beside the marker too, which may be on a wall or a table.
    bool can_walk_to(const Marker& marker) const {
        if (const Zone zone = Zone::of(marker); zone.is_box()) {
            const auto place = nav_.nearest(zone.centre, zone.box.bounds().size() / 2 + up(1));
            return place && reached_.contains(place->polygon);
        }
        const float within = marker.kind == "trigger" ? Zone::of(marker).radius : 2.5F;
        return std::ranges::any_of(
            std::array<Vec3, 5>{{{}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}},
            [&](Vec3 aside) {
                const auto place = nav_.nearest(marker.position + aside, {within, within, within});
                return place && reached_.contains(place->polygon) &&
                       distance(place->position, marker.position) <= within &&
                       (marker.kind == "trigger" ||
                        !level_.collision.blocked(place->position + up(1.5F),
                                                  marker.position + up(0.1F)));
            });
    }

    bool is_due(const BoundScript& script) const {
        return std::ranges::all_of(script.after,
                                   [&](std::size_t earlier) { return has_run_[earlier]; });
    }

    bool can_start(std::uint32_t encounter) const {
        bool has_triggers = false;
        for (const Marker& marker : level_.markers) {
            if (marker.kind != "trigger" || marker.group != level_.markers[encounter].name)
                continue;
            if (can_walk_to(marker)) return true;
            has_triggers = true;
        }
        return started_.contains(encounter) ||
               (!has_triggers && !level_.scripts.started_encounters.contains(encounter) &&
                can_walk_to(level_.markers[encounter]));
    }

    bool can_happen(BoundEvent event) const {
        // An enemy can be shot from afar.
        if (event.cause == Cause::start || event.cause == Cause::death) return true;
        if (event.cause == Cause::arrival) return started_.contains(event.marker);
        return event.cause == Cause::cleared ? can_start(event.marker)
                                             : can_walk_to(level_.markers[event.marker]);
    }

    std::string obstacle(BoundEvent event) const {
        const Marker& marker = level_.markers[event.marker];
        if (event.cause == Cause::arrival)
            return fmt::format("no script that can run moves the enemy '{}'; add a 'move'",
                               marker.name);
        if (event.cause == Cause::cleared)
            return fmt::format(
                "nothing can start the encounter '{}'; put it where players can walk, or 'start' "
                "it from a script that can run",
                marker.name);
        return fmt::format(
            "no path leads to the {} '{}'; move it, join the floors, or 'open' the door in the way",
            marker.kind, marker.name);
    }

    void carry_out(const LevelAction& action) {
        if (action.start) started_.insert(index_of("encounter", *action.start));
        if (action.move) started_.insert(index_of("enemy", action.move->enemy));
        if (action.gather) arrive_at(level_.markers[index_of("checkpoint", *action.gather)]);
        if (action.open) opened_.insert(level_.find_fixture("door", action.open->text));
    }

    const Level& level_;
    const Content& content_;
    NavQuery nav_;
    std::vector<bool> has_run_;
    std::set<PolyRef> reached_;
    std::set<std::uint32_t> started_;  // Encounters, and enemies on their way, by marker.
    std::set<FixtureId> opened_;
    std::pair<std::size_t, std::size_t> spread_for_;
};

}  // namespace

void check_level_scripts(const Level& level, const Content& content, Faults& faults) {
    if (!level.scripts.sound || !content.script.sound || !content.objective.sound) return;
    // Lua can open any door, start any encounter and move anyone, so nothing is out of reach.
    if (!content.match.rules.empty()) return;
    Rehearsal rehearsal{level, content};
    if (!rehearsal.play()) return;
    rehearsal.report(faults);
    if (content.match.win_when_cleared && !level.scripts.end_the_level &&
        !level.scripts.list.empty())
        rehearsal.report_encounters(content.script[level.scripts.list.front().def].place.value,
                                    faults);
}

}  // namespace sortie
