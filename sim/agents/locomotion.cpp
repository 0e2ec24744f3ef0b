#include "sim/agents/locomotion.hpp"

namespace sortie {
void walk_on_navmesh(Body& body, NavPoint& nav_point, const NavQuery& nav, float dt) {
    if (body.velocity == Vec3{}) return;
    const Vec3 target = body.position + body.velocity * dt;
    nav_point = nav.walk(nav_point, target);
    const bool stopped_by_edge = flat(nav_point.position) != flat(target);
    if (stopped_by_edge) body.velocity = flat(nav_point.position - body.position) / dt;
    body.position = nav_point.position;
}

void yield_to_crowd(Body& body, const Identity& agent, const Crowd& crowd, const Content& content) {
    const BodyDef& def = content.agent[agent.def].body;
    const float reach = def.radius + length(flat(body.velocity)) * content.match.tick_seconds();
    for (const Faction faction : crowd.factions()) {
        // Enemies of one faction only steer round each other, so that a crowd cannot jam in a
        // doorway.
        if (agent.team == Team::enemies && faction == faction_of(agent)) continue;
        crowd[faction].near(body.position, reach, [&](const BroadphaseProxy& other) {
            if (other.id != agent.entity) yield_to(body, def, other.shape, content.match);
        });
    }
}

bool has_left_level(const Body& body, const Collision& level) {
    constexpr float fatal_depth = 5;
    return body.position.y < level.bounds().min.y - fatal_depth ||
           length(body.position) > 4 * max_level_coordinate;
}

Vec3 room_for(const BodyDef& def, Vec3 position, const NavQuery& nav, const Collision& level) {
    const NavQuery& own = nav.for_body(def.nav_size());
    if (&own == &nav) return position;
    const float reach = 2 * def.radius + 3;
    const std::optional<NavPoint> found = own.nearest(position, {reach, 2, reach});
    return found && !level.blocked(position + up(1), found->position + up(1)) ? found->position
                                                                              : position;
}

void land_on_navmesh(Body& body, NavPoint& nav_point, const NavQuery& nav) {
    // The navmesh only approximates the floor's height.
    constexpr Vec3 reach{0.1F, 0.75F, 0.1F};
    const std::optional<NavPoint> found = nav.nearest(body.position, reach);
    if (!found) return;
    const Vec3 offset = found->position - body.position;
    if (length(flat(offset)) > reach.x || std::abs(offset.y) > reach.y) return;
    nav_point = *found;
    body.position = found->position;
    body.grounded = true;
}

}  // namespace sortie
