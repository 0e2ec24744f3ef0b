#include "tools/viewer/host/insight.hpp"

#include "sim/ai/brains/explain.hpp"
#include "sim/state/save.hpp"

namespace sortie::viewer {
namespace {

/// Along the agent's own corridor. A new search could choose another way.
std::vector<Vec3> path_ahead(Vec3 position, Corridor corridor, const NavQuery& nav) {
    std::vector<Vec3> points{position};
    const std::optional<NavPoint> start = nav.nearest(position);
    if (!start) return points;
    NavPoint at = *start;
    for (int metres = 0; metres < Insight::longest_path_metres; ++metres) {
        if (!nav.follow(corridor, at.polygon) || distance(at.position, corridor.end) < 0.2F) break;
        const Vec3 ahead = flat(nav.next_corner(corridor, at.position) - at.position);
        at = nav.walk(at, at.position + limited(ahead, 1));
        points.push_back(at.position);
    }
    return points;
}

}  // namespace

Insight::Insight(std::shared_ptr<const Content> content)
    : world_json_(world_columns(World{}), std::move(content)) {}

Json Insight::minds_of(const Match& match, bool with_paths) {
    const World& world = match.world();
    const Content& content = match.content();
    const bool same_stage = std::exchange(nav_stage_, match.stage()).lock() == match.stage();
    const NavQuery& nav = same_stage && nav_ ? *nav_ : nav_.emplace(match.stage()->nav);

    Json minds = Json::array();
    std::size_t paths_left = with_paths ? most_paths : 0;
    for (const auto& [id, mind] : world.awareness) {
        const bool narrow = mind.profile && mind.unaware();
        Json row{{"id", id.raw},
                 {"meter", mind.meter},
                 {"target", mind.target.raw},
                 {"sees_target", mind.visible},
                 {"view", narrow ? content.alert[*mind.profile].view.value : 180},
                 {"range", content.agent[world.agents.at(id).def].senses.sight_range.value}};
        if (const Engagement* tickets = world.engagements.find(id)) {
            row["engaged"] = tickets->player.raw;
            row["attacking"] = tickets->attack > 0;
        }
        if (const Follower* follower = world.followers.find(id); follower && follower->leader) {
            row["leader"] = follower->leader.raw;
            row["post"] = to_json_value(follower->post);
        }
        const Route* route = world.routes.find(id);
        if (paths_left > 0 && route != nullptr && !route->corridor.polygons.empty()) {
            row["path"] = to_json_value(
                path_ahead(world.bodies.at(id).position, route->corridor,
                           nav.for_body(content.agent[world.agents.at(id).def].body.nav_size())));
            --paths_left;
        }
        minds.push_back(std::move(row));
    }
    return minds;
}

Json Insight::state_of(EntityId id, const World& world) const {
    World alone;
    for_each_field<World>([&]<class Field>(std::string_view /*name*/, Field World::* table) {
        if constexpr (EntityTable<Field>) {
            if (const auto* row = (world.*table).find(id)) (alone.*table).insert(id, *row);
        }
    });
    std::vector<ColumnTable> tables = world_columns(alone);
    std::erase_if(tables, [](const ColumnTable& table) {
        const Column* ids = table.find("id.item");
        return ids == nullptr || ids->size() == 0;
    });
    Json state = world_json_(tables);
    for (Json& rows : state) rows = Json(rows.at(0));
    return state;
}

void Insight::tell(Reply& reply, const Json& request, const Match& match) {
    const World& world = match.world();
    if (request.value("minds", false))
        reply["minds"] = minds_of(match, request.value("paths", false));

    const EntityId id{static_cast<std::uint32_t>(
        number_in(request, "inspect", 0, std::numeric_limits<std::uint32_t>::max()))};
    if (!id) return;
    reply["inspected"] = {{"id", id.raw}, {"state", state_of(id, world)}};
    if (world.brains.contains(id))
        reply["inspected"]["why"] = to_json_value(explain(id, world, *match.stage()));
}

}  // namespace sortie::viewer
