#include "sim/scene/props/bumping.hpp"

namespace sortie {
namespace {

Vec3 spine_point_beside(const Capsule& body, Vec3 point) {
    const float height = std::min(point.y - body.foot.y, body.height - body.radius);
    return body.foot + up(std::max(body.radius, height));
}

void nudge_prop(Prop& prop, const Identity& walker, const Capsule& body, Vec3 velocity,
                const Content& content) {
    constexpr float least_pace = 0.2F;
    const Vec3 away = normalised(flat(prop.position - body.foot));
    const float pace = dot(velocity, away);
    if (pace < least_pace || prop.carrier) return;
    const Vec3 touch = solid_of(prop, content).nearest_to(spine_point_beside(body, prop.position));
    if (body.distance_to(touch) > 0) return;

    const PropDef& def = content.prop[prop.def];
    const float gain = std::min(pace - dot(prop.velocity, away),
                                def.nudge_force / def.mass * content.match.tick_seconds());
    if (gain <= 0) return;
    prop.velocity += away * gain;
    if (!prop.mover.entity) prop.mover = walker;
    prop.wake();
}

struct PropStrike {
    EntityId victim;
    float fraction = 2;
    Vec3 point;
    Vec3 towards;  ///< From the prop into the victim.
};

PropStrike first_prop_strike(const Prop& prop, const Crowd& crowd, const Stage& stage) {
    const PropSolid solid = solid_of(prop, stage.content);
    const Sweep flight{prop.position,
                       prop.position + prop.velocity * stage.content.match.tick_seconds(),
                       (solid.inner_radius() + solid.outer_radius()) / 2};
    const float least_speed = stage.content.prop[prop.def].impact.least_speed;
    PropStrike first;
    const auto consider = [&](const BroadphaseProxy& agent) {
        if (agent.id == prop.mover.entity) return;
        const std::optional<float> fraction = cast_at(agent.shape, flight);
        if (!fraction) return;
        if (std::pair{*fraction, agent.id} >= std::pair{first.fraction, first.victim}) return;
        const Vec3 place = flight.at(*fraction);
        const Vec3 spine = spine_point_beside(agent.shape, place);
        const Vec3 towards = normalised(spine - place);
        if (dot(prop.velocity, towards) < least_speed) return;
        if (stage.collision.blocked(prop.position, spine)) return;
        first = {agent.id, *fraction, spine - towards * agent.shape.radius, towards};
    };
    const float reach = distance(flight.from, flight.to) + flight.radius;
    for (const Faction faction : crowd.factions())
        crowd[faction].near(prop.position, reach, consider);
    return first;
}

}  // namespace

void nudge_props(Table<Prop>& props, const SpatialGrid& grid, const Table<Identity>& agents,
                 const Table<Body>& bodies, const Crowd& crowd, const Content& content) {
    if (grid.all().empty()) return;
    const auto meet = [&](const BroadphaseProxy& prop, const BroadphaseProxy& agent) {
        nudge_prop(props.at(prop.id), agents.at(agent.id), agent.shape,
                   bodies.at(agent.id).velocity, content);
    };
    // The smaller group looks for the larger.
    for (const Faction faction : crowd.factions()) {
        if (grid.all().size() < crowd[faction].all().size()) {
            for (const BroadphaseProxy& prop : grid.all()) {
                crowd[faction].near(prop.shape.foot, prop.shape.radius,
                                    [&](const BroadphaseProxy& agent) { meet(prop, agent); });
            }
        } else {
            for (const BroadphaseProxy& agent : crowd[faction].all()) {
                grid.near(agent.shape.foot, agent.shape.radius,
                          [&](const BroadphaseProxy& prop) { meet(prop, agent); });
            }
        }
    }
}

void strike_agents_with_props(Table<Prop>& props, Events& events, const Crowd& crowd,
                              const Stage& stage, Tick now) {
    for (Prop& prop : props.rows()) {
        if (prop.asleep || prop.carrier || prop.breaks_at <= now) continue;
        const PropDef& def = stage.content.prop[prop.def];
        if (length(prop.velocity) < def.impact.least_speed) continue;
        const PropStrike strike = first_prop_strike(prop, crowd, stage);
        if (!strike.victim) continue;
        const float speed = dot(prop.velocity, strike.towards);
        events.damage.push_back({.source = prop.mover,
                                 .target = strike.victim,
                                 .amount = def.impact.damage_per_speed * speed,
                                 .origin = strike.point - strike.towards,
                                 .point = strike.point,
                                 .effects = &def.impact.effects});
        prop.velocity -= strike.towards * (speed * (1 + def.bounce));
    }
}

}  // namespace sortie
