#pragma once

#include "sim/agents/inventory.hpp"
#include "sim/scene/props/props.hpp"

namespace sortie {

// One button does the first of these that it can: throw, catch, revive, use an object, take a
// weapon, lift a prop.

struct Usable {
    DefId<UsableDef> def;
    Vec3 position;
    std::int32_t uses = 0;
    Tick ready_at = 0;
    bool barred = false;  ///< By the level's scripts.

    bool ready(const UsableDef& rules, Tick now) const {
        return !barred && now >= ready_at && (rules.uses == 0 || uses < rules.uses);
    }

    using KeptAtCheckpoint = FieldList<&Usable::uses>;
};
SORTIE_FIELDS(Usable, def, position, uses, ready_at, barred);

/// What interaction may read.
struct InteractionInputs {
    const Table<Identity>& agents;
    const Table<Body>& bodies;
    const Table<Intent>& intents;
};

/// One agent that may be using something.
struct Interactor {
    Interactor(EntityId id, const InteractionInputs& inputs, const Content& content)
        : who(inputs.agents.at(id)),
          intent(inputs.intents.at(id)),
          body(inputs.bodies.at(id)),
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

inline bool is_free(const Hands& hands, const Intent& intent) {
    return intent.buttons.use && !hands.busy && !hands.full();
}

void revive_teammates(Table<Hands>& hands, Table<Health>& health, Events& events,
                      const InteractionInputs& inputs, const Stage& stage);

void use_objects(Table<Hands>& hands, Table<Usable>& usables, const ItemTables& item_tables,
                 Events& events, const InteractionInputs& inputs, const Stage& stage, Tick now);

void lift_props(Table<Hands>& hands, Table<Prop>& props, Events& events,
                const InteractionInputs& inputs, const Stage& stage);

/// Those who were interrupted in this tick let go of what they held.
void fumble(Table<Hands>& hands, Table<Prop>& props, const Events& events,
            const InteractionInputs& inputs);

}  // namespace sortie
