#include "sim/movement/locomotion.hpp"

namespace sortie {
namespace {

/// How far under the level's lowest point an agent has left it.
constexpr float fatal_depth = 5;

void walk(Body& body, NavPoint& footing, const NavQuery& nav, float dt) {
    if (body.velocity == Vec3{}) return;
    const Vec3 target = body.position + body.velocity * dt;
    footing = nav.walk(footing, target);
    const bool stopped_by_edge = flat(footing.position) != flat(target);
    if (stopped_by_edge) body.velocity = flat(footing.position - body.position) / dt;
    body.position = footing.position;
}

void yield_to_crowd(Body& body, const Identity& agent, const Crowd& crowd, const Content& content) {
    const BodyDef& def = content.agent[agent.def].body;
    const float reach = def.radius + length(flat(body.velocity)) * content.match.tick_seconds();
    for (const Team team : agent_teams) {
        // Enemies only steer round each other, so that a crowd cannot jam in a doorway.
        if (team == Team::enemies && agent.team == Team::enemies) continue;
        crowd[team].near(body.position, reach, [&](const Presence& other) {
            if (other.id != agent.entity) yield_to(body, def, other.shape, content.match);
        });
    }
}

/// A player is blocked by the agents that were on their screen, which their client can predict.
void yield_as_seen(Body& body, const Identity& agent, const Frame& seen, const Content& content) {
    const BodyDef& def = content.agent[agent.def].body;
    const float dt = content.match.tick_seconds();
    for (const Figure& other : seen.figures) {
        if (may_meet(body, def, other.shape, dt) && other.id != agent.entity)
            yield_to(body, def, other.shape, content.match);
    }
}

}  // namespace

void move_agents(Table<Body>& bodies, Table<NavPoint>& footings, Events& events,
                 const Table<Identity>& agents, const Table<Intent>& intents, const Crowd& crowd,
                 const History& history, const NavQuery& nav, const Stage& stage) {
    const MatchRules& rules = stage.content.match;
    for (auto [id, body] : bodies) {
        const Intent& intent = intents.at(id);
        if (intent.waiting || intent.carried) continue;
        const Identity& agent = agents.at(id);
        const BodyDef& def = stage.content.agent[agent.def].body;
        steer(body, intent, def, rules);

        if (intent.rewind > 0) {
            // This tick's frame is not made yet, so the newest is already one tick old.
            yield_as_seen(body, agent, history.frame(intent.rewind - 1), stage.content);
        } else {
            yield_to_crowd(body, agent, crowd, stage.content);
        }

        NavPoint* footing = footings.find(id);
        if (footing && footing->polygon != 0 && body.grounded) {
            walk(body, *footing, nav, rules.tick_seconds());
            continue;
        }
        slide(body, def, stage.collision, rules);
        if (footing) *footing = {};
        if (footing && body.grounded) land_on_navmesh(body, *footing, nav);
        const Box& bounds = stage.collision.bounds();
        if (body.position.y < bounds.min.y - fatal_depth ||
            length(body.position) > 4 * max_level_coordinate) {
            events.damage.push_back({.target = id, .type = DamageType::out_of_bounds});
        }
    }
}

void land_on_navmesh(Body& body, NavPoint& footing, const NavQuery& nav) {
    // The navmesh only approximates the floor's height.
    constexpr Vec3 reach{0.1F, 0.75F, 0.1F};
    const std::optional<NavPoint> found = nav.nearest(body.position, reach);
    if (!found) return;
    const Vec3 offset = found->position - body.position;
    if (length(flat(offset)) > reach.x || std::abs(offset.y) > reach.y) return;
    footing = *found;
    body.position = found->position;
    body.grounded = true;
}

}  // namespace sortie
