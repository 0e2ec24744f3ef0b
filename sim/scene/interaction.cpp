#include "sim/scene/interaction.hpp"

namespace sortie {

void revive_teammates(Table<Hands>& hands, Table<Health>& health, Events& events,
                      const InteractionInputs& inputs, const Stage& stage) {
    const Content& content = stage.content;
    for (auto [id, own] : hands) {
        const Interactor user{id, inputs, content};
        if (!is_free(own, user.intent)) continue;
        for (auto [other, patient] : health) {
            if (!patient.downed() || other == id) continue;
            const Identity& teammate = inputs.agents.at(other);
            const AgentDef& def = content.agent[teammate.def];
            const Vec3 place = def.body.at(inputs.bodies.at(other)).centre();
            if (!content.match.are_allied(teammate, user.who) ||
                !user.can_reach(place, stage.collision))
                continue;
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

void use_objects(Table<Hands>& hands, Table<Usable>& usables, const ItemTables& item_tables,
                 Events& events, const InteractionInputs& inputs, const Stage& stage, Tick now) {
    const Content& content = stage.content;
    for (auto [id, own] : hands) {
        const Interactor user{id, inputs, content};
        // Level scripts wait on objects, and only a player may set one of those off.
        if (user.who.seat == no_seat || !is_free(own, user.intent)) continue;
        for (auto [object, usable] : usables) {
            const UsableDef& def = content.usable[usable.def];
            const bool wanted = own.pressed || own.task == object;
            if (!wanted || !usable.ready(def, now) ||
                !user.can_reach(usable.position, stage.collision))
                continue;
            if (own.work_on(object, def.hold.ticks)) {
                ++usable.uses;
                usable.ready_at = now + def.cooldown.ticks;
                if (def.gives)
                    give_item(content.item[*def.gives], id, item_tables, events, content);
                events.use.push_back({object, user.who});
                events.mark(CueKind::used, id, usable.position, object);
            }
            break;
        }
    }
}

void lift_props(Table<Hands>& hands, Table<Prop>& props, Events& events,
                const InteractionInputs& inputs, const Stage& stage) {
    for (auto [id, own] : hands) {
        if (!own.pressed) continue;
        const Interactor user{id, inputs, stage.content};
        own.prop = pick_up_prop(props, user.who, user.eye, user.intent.aim, user.def.reach, stage);
        if (own.prop) events.mark(CueKind::picked_up, id, user.eye, own.prop);
    }
}

void fumble(Table<Hands>& hands, Table<Prop>& props, const Events& events,
            const InteractionInputs& inputs) {
    for (const EntityId id : events.interruption) {
        Hands* own = hands.find(id);
        if (!own) continue;
        if (Prop* prop = props.find(own->prop))
            throw_prop(*prop, inputs.agents.at(id), inputs.bodies.at(id).velocity);
        *own = {.held = own->held};
    }
}

}  // namespace sortie
