#include "sim/scene/props/carrying.hpp"

#include "sim/scene/props/dynamics.hpp"

namespace sortie {
namespace {

void hold_prop(Prop& prop, const BodyDef& carrier, const Body& body, Aim aim, const Stage& stage) {
    constexpr float hand_room = 0.2F;
    constexpr float longest_lag = 4;
    const Vec3 eye = carrier.eye(body);
    const float ahead = carrier.radius + hand_room + solid_of(prop, stage.content).outer_radius();
    const Vec3 place = eye + aim.direction() * ahead;
    // Caught behind a corner, it starts again from the one place known to be open.
    if (distance(prop.position, place) > ahead + longest_lag ||
        stage.collision.blocked(eye, prop.position)) {
        prop.position = eye;
    }
    prop.velocity = (place - prop.position) / stage.content.match.tick_seconds();
    prop.orientation = Orientation::upright(aim.yaw.degrees());
    prop.spin = {};
    prop.wake();
}

}  // namespace

EntityId pick_up_prop(Table<Prop>& props, const Identity& agent, Vec3 eye, Aim aim, float reach,
                      const Stage& stage) {
    constexpr float leeway = 0.2F;  // A small prop is hard to put under the crosshair.
    const Sweep look{eye, eye + aim.direction() * reach, leeway};
    EntityId nearest;
    float nearest_fraction = 2;
    for (const auto& [id, prop] : props) {
        if (prop.carrier == agent.entity) return {};
        if (prop.carrier || !stage.content.prop[prop.def].carriable) continue;
        const float fraction = cast_at(prop, stage.content, look).value_or(nearest_fraction);
        if (fraction >= nearest_fraction || stage.collision.blocked(eye, prop.position)) continue;
        nearest = id;
        nearest_fraction = fraction;
    }
    if (Prop* prop = props.find(nearest)) {
        prop->carrier = agent.entity;
        prop->mover = agent;
        prop->wake();
    }
    return nearest;
}

void throw_prop(Prop& prop, const Identity& thrower, Vec3 velocity) {
    prop.carrier = {};
    prop.mover = thrower;
    prop.velocity = limited(velocity, max_prop_speed);
    prop.wake();
}

void carry_props(Table<Prop>& props, const Table<Identity>& agents, const Table<Body>& bodies,
                 const Table<Intent>& intents, const Stage& stage) {
    for (Prop& prop : props.rows()) {
        if (!prop.carrier) continue;
        if (const Identity* carrier = agents.find(prop.carrier)) {
            hold_prop(prop, stage.content.agent[carrier->def].body, bodies.at(prop.carrier),
                      intents.at(prop.carrier).aim, stage);
        } else {
            throw_prop(prop, prop.mover, {});
        }
    }
}

}  // namespace sortie
