#include "sim/combat/throwing.hpp"

#include "sim/combat/projectiles/fly.hpp"

namespace sortie {

namespace {

void throw_held(Hands& hands, Table<Prop>& props, Events& events, const Interactor& user) {
    const Intent& intent = user.intent;
    const Vec3 forward = intent.aim.direction();
    if (hands.prop)
        throw_prop(props.at(hands.prop), user.who,
                   user.body.velocity + forward * user.def.throw_speed);
    if (hands.caught) {
        events.shot.push_back(
            {.owner = user.who,
             .origin = user.eye,
             .aim = intent.aim,
             .target = intent.sighting.agent,
             .aim_point = user.eye + forward * std::min<float>(intent.sighting.distance,
                                                               2 * user.def.throw_speed),
             .projectile = *hands.caught,
             .sequence = intent.sequence,
             .pellet = Shot::unpredicted,
             .rewind = static_cast<std::uint8_t>(intent.rewind)});
    }
    events.mark(CueKind::thrown, user.who.entity, user.eye, hands.prop);
    hands = {.held = true, .busy = true};
}

}  // namespace

void throw_and_catch(Table<Hands>& hands, Table<Prop>& props, ProjectilePool& pool,
                     Flights& flights, Events& events, const InteractionInputs& inputs,
                     const Stage& stage, Tick now) {
    for (auto [id, own] : hands) {
        const Prop* prop = props.find(own.prop);
        if (!prop || prop->carrier != id) own.prop = {};
        const Interactor user{id, inputs, stage.content};
        if (own.full() && own.pressed) throw_held(own, props, events, user);
        // One who is busy with a teammate or an object must not have their hands filled by chance.
        if (!is_free(own, user.intent) || own.task) continue;
        if (const auto caught = catch_projectile(pool, flights, events, user.who, user.eye,
                                                 user.def.reach, stage, now)) {
            own = {.held = true, .caught = MaybeId<ProjectileDef>::of(*caught)};
            events.mark(CueKind::caught, id, user.eye);
        }
    }
}

}  // namespace sortie
