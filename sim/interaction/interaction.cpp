#include "sim/interaction/interaction.hpp"

#include "sim/projectiles/fly.hpp"

namespace sortie {

namespace {

struct User {
    User(EntityId id, const Users& users, const Content& content)
        : who(users.agents.at(id)),
          intent(users.intents.at(id)),
          body(users.bodies.at(id)),
          def(content.agent[who.def].hands),
          eye(content.agent[who.def].body.eye(body)) {}

    bool can_reach(Vec3 place, const Collision& level) const {
        return distance(eye, place) <= def.reach && !level.blocked(eye, place);
    }

    const Identity& who;
    const Intent& intent;
    const Body& body;
    const HandsDef& def;
    Vec3 eye;
};

bool is_free(const Hands& hands, const Intent& intent) {
    return intent.buttons.use && !hands.busy && !hands.full();
}

void throw_held(Hands& hands, Table<Prop>& props, Events& events, const User& user) {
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
                     Flights& flights, Events& events, const Users& users, const Stage& stage,
                     Tick now) {
    for (auto [id, own] : hands) {
        const Prop* prop = props.find(own.prop);
        if (!prop || prop->carrier != id) own.prop = {};
        const User user{id, users, stage.content};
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

void revive_teammates(Table<Hands>& hands, Table<Health>& health, Events& events,
                      const Users& users, const Stage& stage) {
    const Content& content = stage.content;
    for (auto [id, own] : hands) {
        const User user{id, users, content};
        if (!is_free(own, user.intent)) continue;
        for (auto [other, patient] : health) {
            if (!patient.downed() || other == id) continue;
            const Identity& teammate = users.agents.at(other);
            const AgentDef& def = content.agent[teammate.def];
            const Vec3 place = def.body.at(users.bodies.at(other)).centre();
            if (teammate.team != user.who.team || !user.can_reach(place, stage.collision)) continue;
            if (own.work_on(other, def.health.revive_time.ticks)) {
                patient = {.points = def.health.points * def.health.revive_share,
                           .hardiness = patient.hardiness};
                events.revival.push_back(id);
                events.mark(CueKind::revived, other, place, id);
            }
            break;
        }
    }
}

void use_objects(Table<Hands>& hands, Table<Usable>& usables, const Takers& takers, Events& events,
                 const Users& users, const Stage& stage, Tick now) {
    const Content& content = stage.content;
    for (auto [id, own] : hands) {
        const User user{id, users, content};
        if (!is_free(own, user.intent)) continue;
        for (auto [object, usable] : usables) {
            const UsableDef& def = content.usable[usable.def];
            const bool wanted = own.pressed || own.task == object;
            if (!wanted || !usable.ready(def, now) ||
                !user.can_reach(usable.position, stage.collision))
                continue;
            if (own.work_on(object, def.hold.ticks)) {
                ++usable.uses;
                usable.ready_at = now + def.cooldown.ticks;
                if (def.gives) give_item(content.item[*def.gives], id, takers, events, content);
                events.use.push_back({object, user.who});
                events.mark(CueKind::used, id, usable.position, object);
            }
            break;
        }
    }
}

void lift_props(Table<Hands>& hands, Table<Prop>& props, Events& events, const Users& users,
                const Stage& stage) {
    for (auto [id, own] : hands) {
        if (!own.pressed) continue;
        const User user{id, users, stage.content};
        own.prop = pick_up_prop(props, user.who, user.eye, user.intent.aim, user.def.reach, stage);
        if (own.prop) events.mark(CueKind::picked_up, id, user.eye, own.prop);
    }
}

void fumble(Table<Hands>& hands, Table<Prop>& props, const Events& events, const Users& users) {
    for (const EntityId id : events.interruption) {
        Hands* own = hands.find(id);
        if (!own) continue;
        if (Prop* prop = props.find(own->prop))
            throw_prop(*prop, users.agents.at(id), users.bodies.at(id).velocity);
        *own = {.held = own->held};
    }
}

}  // namespace sortie
