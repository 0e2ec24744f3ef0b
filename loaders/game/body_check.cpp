#include "loaders/game/body_check.hpp"

#include <set>

#include <fmt/format.h>

#include "shared/level/markers.hpp"
#include "shared/nav/nav_graph.hpp"
#include "shared/rules/crossing.hpp"
#include "sim/agents/locomotion.hpp"
#include "sim/campaign/marker_check.hpp"
#include "sim/scene/furnish.hpp"

namespace sortie {

namespace {

struct BodyChecker {
    const GameSource& source;
    const std::string& name;
    const Level& level;
    const Content& content;
    NavQuery nav{level.nav};
    std::set<std::pair<std::uint16_t, const Marker*>> warned;
    int searches_left = 1024;

    /// Every door is taken to be open, and every wall to be gone.
    void check(DefId<AgentDef> id, const Marker& start, const Marker* fight, float near_enough) {
        const AgentDef& def = content.agent[id];
        NavQuery& own = nav.for_body(def.body.nav_size());
        const NavGraph& graph = level.nav.graph();
        const bool goes_anywhere = &own == &nav && graph.links.size() == graph.ladder_links;
        if (def.flying || def.body.speed == 0 || goes_anywhere ||
            warned.contains({id.raw, fight}) || --searches_left < 0)
            return;
        const auto warn = [&](const std::string& fault) {
            warned.emplace(id.raw, fight);
            source.warn(fmt::format("level '{}': '{}', which is {:g} m wide and {:g} m tall, {}",
                                    name, content.agent.name(id), 2 * def.body.radius.value,
                                    def.body.height.value, fault));
        };

        const Vec3 from =
            room_for(def.body, nav_point_of(start, nav).position, nav, level.collision);
        if (!own.nearest(from, {0.1F, 1, 0.1F})) {
            warn(fmt::format("has no room to stand at {}; move that into the open",
                             describe(start)));
            return;
        }
        if (fight == nullptr) return;
        const Path path =
            own.find_path(from, fight->position, link_limits_of(def, 1, content.match));
        if (path.status == PathStatus::complete &&
            distance(path.points.back(), fight->position) <= near_enough + def.body.radius)
            return;
        const Vec3 end = path.points.empty() ? from : path.points.back();
        warn(fmt::format(
            "cannot get from {} to {}: it comes no nearer than ({:.1f}, {:.1f}, {:.1f}); "
            "widen the way, or give it one that it can make",
            describe(start), describe(*fight), end.x, end.y, end.z));
    }

    void check_encounter(const Marker& marker) {
        const std::optional<DefId<EncounterDef>> named = content.encounter.find(marker.definition);
        if (!named && content.furnish.encounters.empty()) return;
        const EncounterDef& def =
            content.encounter[named ? *named : content.furnish.encounters.front().id];
        for (const SpawnQuota& quota : def.tickets) {
            for (const Marker& spawner : level.markers) {
                if (spawner.kind == "enemy_spawn" && serves(spawner, marker))
                    check(quota.agent.id, spawner, &marker, marker.radius > 0 ? marker.radius : 8);
            }
        }
    }
};

}  // namespace

void warn_of_barred_agents(const GameSource& source, const std::string& name, const Level& level,
                           const Content& content) {
    BodyChecker checker{source, name, level, content};
    for (const Marker& marker : level.markers) {
        if (marker.kind == "encounter") checker.check_encounter(marker);
        const auto def =
            marker.kind == "enemy" ? content.agent.find(marker.definition) : std::nullopt;
        // One that does not hunt waits for the players to come to it.
        if (def)
            checker.check(*def, marker,
                          content.agent[*def].senses.hunts ? home_marker(level.markers) : nullptr,
                          4);
    }
}

}  // namespace sortie
